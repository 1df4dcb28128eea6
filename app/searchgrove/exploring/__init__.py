"""Finding one's way in a long list: orders, facets and the timeline.

Each index is built once, can be pickled, and then answers from arrays. Results are named by their indices in the list.
"""
