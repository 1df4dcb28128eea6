"""Tables as people save them, read and written: CSV and its relatives, and workbooks."""
