format: 1
repositories: [pthreadpool]
headers: [pthreadpool.h]
targets:
  "//:pthreadpool": {library: [pthreadpool, pthread]}
