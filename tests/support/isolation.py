"""What keeps a test away from the network and from the user's keyring."""

from ipaddress import ip_address

from keyring.backend import KeyringBackend
from keyring.errors import PasswordDeleteError


class NetworkGuard:
    """An audit hook. It also notes each refusal, since the code under test may swallow the error."""

    def __init__(self):
        self.refused = []

    def __call__(self, event, arguments):
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg") and isinstance(arguments[1], tuple):
            host = arguments[1][0]
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            host = arguments[0]
        else:
            return
        if not _is_loopback(host):
            self.refused.append(host)
            raise PermissionError(f"Tests may reach loopback only, not {host}")


def _is_loopback(host):
    try:
        return host in (None, "localhost") or ip_address(host).is_loopback
    except ValueError:
        return False


class MemoryKeyring(KeyringBackend):
    priority = 1

    def __init__(self):
        super().__init__()
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get((service, username))

    def set_password(self, service, username, password):
        self.passwords[service, username] = password

    def delete_password(self, service, username):
        if self.passwords.pop((service, username), None) is None:
            raise PasswordDeleteError(username)
