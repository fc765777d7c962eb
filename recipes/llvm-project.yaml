format: 1
repositories: [llvm-project]
headers: [llvm, llvm-c, mlir, mlir-c]
header-places: [llvm/include/llvm, llvm/include/llvm-c, mlir/include/mlir, mlir/include/mlir-c]
version: {header: llvm/Config/llvm-config.h, macro: LLVM_VERSION_STRING}
# Nobody installs the sources of the Python bindings, which each of their users compiles.
rules: [mlir/python, mlir/lib/Bindings/Python]
targets:
  "//llvm:Support": {library: LLVM}
  "//mlir:Support": {library: MLIR, deps: ["//llvm:Support"]}

  # Programs.
  "//llvm:llvm-{name}": {program: "llvm-{name}"}
  "//mlir:mlir-{name}": {program: "mlir-{name}"}
  "//llvm:FileCheck": {program: FileCheck}
  "//llvm:count": {program: count}
  "//llvm:llc": {program: llc}
  "//llvm:lli": {program: lli}
  "//llvm:not": {program: not}
  "//llvm:opt": {program: opt}
  "//llvm:split-file": {program: split-file}

  # What is installed as headers or .td files alone.
  "//llvm:config": headers
  "//llvm:ir_headers": {alias: "//llvm:Support"}
  "//mlir:config": headers
  "//mlir:mlir_async_runtime_api": headers
  "//mlir:SparseTensorEnums": headers
  "//mlir:{name}TdFiles": {rule: "//mlir:installed.bzl%td_files"}
  "//mlir:{name}Gen": headers

  # The archives that are not part of libLLVM and libMLIR, and need one another.
  "//mlir:TableGen": {library: MLIRTableGen, deps: ["//llvm:TableGen"]}
  "//mlir:MlirTableGenMain": {library: MLIRTblgenLib, deps: ["//mlir:TableGen"]}
  "//mlir:MlirJitRunner": {library: MLIRJitRunner, deps: ["//mlir:ExecutionEngine"]}
  "//mlir:mlir_{name}_utils": {library: "mlir_{name}_utils"}
  "//mlir:CAPIIR": {library: [MLIRCAPIFunc, "MLIRCAPIIR*"], deps: ["//mlir:Support"]}
  "//mlir:CAPIIRObjects": {library: [MLIRCAPIFunc, "MLIRCAPIIR*"], alwayslink: true, deps: ["//mlir:Support"]}
  "//mlir:CAPIExecutionEngine": {library: MLIRCAPIExecutionEngine, deps: ["//mlir:CAPIIR", "//mlir:ExecutionEngine"]}
  "//mlir:CAPIExecutionEngineObjects":
    {library: MLIRCAPIExecutionEngine, alwayslink: true, deps: ["//mlir:CAPIIRObjects", "//mlir:ExecutionEngine"]}
  "//mlir:CAPI{name}Headers": headers
  "//mlir:CAPICF{kind}": {alias: "//mlir:CAPIControlFlow{kind}"}
  "//mlir:CAPICF": {alias: "//mlir:CAPIControlFlow"}
  "//mlir:CAPI{name}Objects": {library: "MLIRCAPI{name}", alwayslink: true, deps: ["//mlir:CAPIIRObjects"]}
  "//mlir:CAPI{name}": {library: "MLIRCAPI{name}", deps: ["//mlir:CAPIIR"]}

  # The Python bindings. The project's pybind11 brings the headers of the project's Python.
  "//mlir:MLIRBindingsPythonHeaders": {library: LLVM, deps: ["@pybind11//:pybind11"]}
  "//mlir:MLIRBindingsPythonHeadersAndDeps": {deps: ["//mlir:MLIRBindingsPythonHeaders", "//mlir:CAPIIR"]}
  "//mlir:MLIRBindingsPythonCoreNoCAPI": {rule: "//mlir:installed.bzl%python_core"}
  "//mlir:MLIRBindingsPythonCore":
    deps: ["//mlir:MLIRBindingsPythonCoreNoCAPI", "//mlir:CAPIAsync", "//mlir:CAPIDebug", "//mlir:CAPIGPU", "//mlir:CAPIInterfaces"]
  "//mlir:MLIRBindingsPythonCAPIObjects":
    deps: ["//mlir:CAPIAsyncObjects", "//mlir:CAPIDebugObjects", "//mlir:CAPIGPUObjects", "//mlir:CAPIInterfacesObjects"]

  # The parts that Bazel's and CMake's builds name differently.
  "//llvm:AllTargets{name}": {alias: "//llvm:Support"}
  "//llvm:BitstreamWriter": {alias: "//llvm:BitWriter"}
  "//llvm:DebugInfo": {alias: "//llvm:DebugInfoDWARF"}
  "//llvm:FileCheckLib": {library: [LLVM, LLVMFileCheck], deps: ["//llvm:Support"]}
  "//llvm:IPO": {alias: "//llvm:ipo"}
  "//llvm:ObjCARC": {alias: "//llvm:ObjCARCOpts"}
  "//llvm:Scalar": {alias: "//llvm:ScalarOpts"}
  "//llvm:{name}UtilsAndDesc": {library: [LLVM, "LLVM{name}Desc"], deps: ["//llvm:Support"]}
  "//mlir:AllExtensions": {alias: "//mlir:Support"}
  "//mlir:AllPassesAndDialects": {alias: "//mlir:Support"}
  "//mlir:AllToLLVMIRTranslations": {alias: "//mlir:ToLLVMIRTranslationRegistration"}
  "//mlir:AllTranslations": {alias: "//mlir:Support"}
  "//mlir:AllocationOpInterface": {alias: "//mlir:BufferizationDialect"}
  "//mlir:CallOpInterfaces": {alias: "//mlir:CallInterfaces"}
  "//mlir:CommonFolders": {alias: "//mlir:Support"}
  "//mlir:ConversionPasses": {alias: "//mlir:Support"}
  "//mlir:FromLLVMIRTranslation": {alias: "//mlir:TargetLLVMIRImport"}
  "//mlir:FuncExtensions": {alias: "//mlir:FuncAllExtensions"}
  "//mlir:IRDLDialect": {alias: "//mlir:IRDL"}
  "//mlir:Mlir{name}Lib": {library: [MLIR, LLVM, "MLIR{name}Lib"], deps: ["//mlir:Support"]}
  "//mlir:QuantOps": {alias: "//mlir:QuantDialect"}
  "//mlir:Reducer": {alias: "//mlir:Reduce"}
  "//mlir:ShapeTransforms": {alias: "//mlir:ShapeOpsTransforms"}
  "//mlir:ToLLVMIRTranslation": {alias: "//mlir:TargetLLVMIRExport"}

  # A part's archive shows that it is installed. After the shared libraries, it adds only what they lack.
  "//llvm:{name}": {library: [LLVM, "LLVM{name}"], deps: ["//llvm:Support"]}
  "//mlir:{name}": {library: [MLIR, LLVM, "MLIR{name}"], deps: ["//mlir:Support"]}
