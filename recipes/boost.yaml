# One installation serves all its modules. It has no `headers`: there are 15,000, and the compiler finds them by itself.
format: 1
repositories: ["boost.{part}", boost]
version: {header: boost/version.hpp, macro: BOOST_LIB_VERSION}
targets:
  "//:boost.{part}": {alias: "//:{part}"}
  "//:atomic": {library: boost_atomic}
  "//:charconv": {library: boost_charconv}
  "//:chrono": {library: boost_chrono}
  "//:container": {library: boost_container}
  "//:context": {library: boost_context}
  "//:coroutine": {library: boost_coroutine, deps: "//:context"}
  "//:dll": {library: dl, deps: "//:filesystem"}
  "//:fiber": {library: boost_fiber, deps: "//:context"}
  "//:filesystem": {library: boost_filesystem}
  "//:iostreams": {library: boost_iostreams}
  "//:json": {library: boost_json, deps: "//:container"}
  "//:locale": {library: boost_locale}
  "//:log": {library: [boost_log_setup, boost_log], defines: BOOST_LOG_DYN_LINK, deps: ["//:filesystem", "//:thread"]}
  "//:nowide": {library: boost_nowide}
  "//:process": {optional: boost_process, deps: "//:filesystem"}
  "//:program_options": {library: boost_program_options}
  "//:python": {library: "boost_python3*", python-include: .}
  "//:serialization": {library: [boost_wserialization, boost_serialization]}
  "//:test": {library: boost_unit_test_framework, defines: BOOST_TEST_DYN_LINK}
  "//:unit_test_main": {alias: "//:test"}
  "//:thread": {library: [boost_thread, pthread], deps: "//:chrono"}
  "//:timer": {library: boost_timer, deps: "//:chrono"}
  "//:type_erasure": {library: boost_type_erasure, deps: "//:thread"}
  "//:url": {library: boost_url}
  "//:wave": {library: boost_wave, deps: ["//:filesystem", "//:thread"]}
  "//:asio": {library: pthread}
  "//:beast": {alias: "//:asio"}
  "//:stacktrace": {library: dl}
  # The others are only headers, or have a library in some releases.
  "//:{name}": {optional: "boost_{name}"}
