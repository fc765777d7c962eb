# Python packages that a project declares one by one.
format: 1
repositories:
  [astor_archive, astunparse_archive, dill_archive, gast_archive, opt_einsum_archive, pasta, six_archive, tblib_archive,
   termcolor_archive, typing_extensions_archive, wrapt]
targets:
  "//:{name}": {python: "{name}"}
