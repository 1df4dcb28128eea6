"""`searchgrove rerun`: ask a saved search's engines again, keep its edits and stars, and mark what is new."""

from dataclasses import replace

from searchgrove.cli.arguments import add_options, given_options, new_parser
from searchgrove.cli.cluster import refuse_overwriting
from searchgrove.cli.output import add_output, check_output, emit_searches
from searchgrove.cli.progress import asking, clustering, merging, reading
from searchgrove.cli.terminal import warn
from searchgrove.engines.catalogue import Catalogue
from searchgrove.errors import SearchgroveError
from searchgrove.files.saved_search import open_search
from searchgrove.metasearch.merging import merge
from searchgrove.metasearch.searching import Metasearch
from searchgrove.options.searching import SearchOptions
from searchgrove.options.topics import TopicOptions
from searchgrove.searches.reclustering import clustered, new_keys


def main(arguments: list[str]) -> int:
    parser = new_parser("searchgrove rerun", "Run a saved search again and mark what is new in each topic.")
    parser.add_argument("file", metavar="FILE", help="A saved search. To update it, name it as --output too.")
    add_output(parser)
    add_options(parser, SearchOptions, title="engines, ranking and filters (default: as saved)")
    add_options(parser, TopicOptions, title="topics (default: as saved)")
    namespace = parser.parse_intermixed_args(arguments)
    if check_output(namespace) != "saved":
        refuse_overwriting([namespace.file], namespace.output)
    with reading([namespace.file]):
        earlier = open_search(namespace.file)
    options = replace(earlier.options, **given_options(namespace, type(earlier.options)))
    engines = {engine.name for engine in Catalogue().engines}
    if not options.engines and "profile" not in namespace:
        options = replace(options, engines=tuple(each.source for each in earlier.lists if each.source in engines))
        if not options.engines:
            raise SearchgroveError(f"{namespace.file} was made from files. Name the engines to ask with --engines.")

    search = Metasearch(earlier.query, options)
    with asking(search):
        search.run(fresh=True)
    # An engine that fails today keeps its earlier list, or all its results would count as new next time.
    failed = {state.engine for state in search.states() if state.failed and not state.results}
    before = {each.source: each for each in earlier.lists if each.source in failed and each.results}
    lists = [before.get(each.source, each) for each in search.lists()]
    kept = [f"{name}: its earlier results are kept." for name in before]
    lists += [each for each in earlier.lists if each.source not in engines]
    with merging():
        results = replace(merge(search.query, lists, options, earlier.decisions), notes=(*search.notes(), *kept))
        new = new_keys(earlier.seen(), results.results)
    with clustering(results, options):
        found = clustered(results, lists, options, earlier)
    emit_searches([replace(found, new=new)], namespace)
    warn(f"New results: {len(new)} of {len(results.results)}.")
    return 0
