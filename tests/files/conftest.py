import pytest

from searchgrove import load


@pytest.fixture
def opened(tmp_path):
    """Loads text or bytes from a file whose name says nothing of its format."""

    def read(content, **options):
        path = tmp_path / "list.dat"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load(path, **options)

    return read
