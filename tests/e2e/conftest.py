pytest_plugins = ["harness.fixtures", "header_sites", "offline", "upstreams"]
