format: 1
repositories: [org_sqlite, sqlite3]
headers: [sqlite3.h, sqlite3ext.h]
version: {header: sqlite3.h, macro: SQLITE_VERSION}
targets:
  "//:org_sqlite": {pkg-config: sqlite3, library: sqlite3}
  "//:sqlite3": {alias: "//:org_sqlite"}
  "//:python": {python: sqlite3}
