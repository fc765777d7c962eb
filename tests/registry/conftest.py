pytest_plugins = ["harness.fixtures", "offline", "upstreams"]
