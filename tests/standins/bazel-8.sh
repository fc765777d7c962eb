# shellcheck shell=bash disable=SC2154 # offline-bazel.sh sources this, and sets the variables
# Completes the copied stand-ins for Bazel 8, which loads a file from a rule set for each of its former builtins.

# A row is REPOSITORY FILE KIND SYMBOL... A file's name is its first symbol's, if FILE is a folder.
#   native    the rule that is still built in        builtin   the provider or module that is
#   absent    a macro that fails                     provider  one that no target has
#   nothing   a macro that does nothing
files_for_bazel_8='
rules_cc      cc/                                      native    cc_binary cc_import cc_library cc_shared_library cc_static_library cc_test objc_library
rules_cc      cc/toolchains/                           native    cc_toolchain cc_toolchain_suite
rules_cc      cc/common/cc_common.bzl                  builtin   cc_common
rules_cc      cc/common/cc_info.bzl                    builtin   CcInfo
rules_cc      cc/toolchains/cc_toolchain_config_info.bzl  builtin   CcToolchainConfigInfo
rules_java    java/                                    absent    java_binary java_import java_library java_plugin java_test
rules_java    java/toolchains/                         absent    java_package_configuration java_runtime java_toolchain
rules_java    java/common/java_common.bzl              provider  java_common
rules_java    java/common/java_info.bzl                provider  JavaInfo
rules_java    java/common/java_plugin_info.bzl         provider  JavaPluginInfo
rules_java    java/common/proguard_spec_info.bzl       provider  ProguardSpecInfo
rules_java    java/rules_java_deps.bzl                 nothing   rules_java_dependencies
protobuf      bazel/                                   absent    cc_proto_library java_lite_proto_library java_proto_library proto_library
protobuf      bazel/toolchains/                        absent    proto_lang_toolchain
protobuf      bazel/private/bazel_cc_proto_library.bzl  provider  cc_proto_aspect
protobuf      protobuf_deps.bzl                        nothing   protobuf_deps
rules_python  python/                                  absent    py_binary py_library py_test
rules_python  python/py_info.bzl                       provider  PyInfo
rules_python  python/py_runtime_info.bzl               provider  PyRuntimeInfo
rules_python  python/py_cc_link_params_info.bzl        provider  PyCcLinkParamsInfo
rules_python  python/repositories.bzl                  nothing   py_repositories
bazel_features  deps.bzl                               nothing   bazel_features_deps
'

# usage: define_symbol REPOSITORY FILE KIND SYMBOL
define_symbol() {
    local root=$folder/standins/$1
    mkdir -p "$(dirname "$root/$2")"
    touch "$(dirname "$root/$2")/BUILD"
    case $3 in
    native) printf 'def %s(**attributes):\n    native.%s(**attributes)\n' "$4" "$4" ;;
    absent) printf 'def %s(**_attributes):\n    fail("%s is a stand-in")\n' "$4" "$1" ;;
    nothing) printf 'def %s():\n    pass\n' "$4" ;;
    provider) printf '%s = provider(fields = [])\n' "$4" ;;
    builtin)
        # A file cannot give a builtin's value to a global of the same name.
        echo "value = $4" >"$root/${2%.bzl}_builtin.bzl"
        printf 'load(":%s_builtin.bzl", "value")\n%s = value\n' "$(basename "$2" .bzl)" "$4"
        ;;
    esac >"$root/$2"
}

# Stock Bazel 8 finds its compiler through rules_cc, which took that code over from Bazel 7.
take_cc_configure_from_bazel_7() {
    local old=("$tools"/bazel-7.*/share/bazel/install/*/embedded_tools/tools/cpp) cc=$folder/standins/rules_cc/cc
    [[ -d ${old[0]} ]] || unavailable "the stand-ins for Bazel 8 need files of Bazel 7; scripts/setup.sh installs it"
    local new=$cc/private/toolchain
    cp "${old[0]}"/{cc_toolchain_config_lib,compiler_flag,toolchain_utils}.bzl "$cc"
    sed -i 's,//tools/cpp:toolchain_utils,:toolchain_utils,' "$cc/compiler_flag.bzl"
    cp "${old[0]}"/{*_configure.bzl,*_toolchain_config.bzl,*.tpl,*.sh,build_interface_so} "$new"
    sed -i -E 's,@bazel_tools//tools/cpp:([A-Za-z_.]+\.(tpl|sh)|[a-z_]+_(configure|config)\.bzl),@rules_cc//cc/private/toolchain:\1,g' \
        "$new"/*.bzl
    sed -i 's,@local_config_platform//:,@platforms//host:,' "$new/BUILD.toolchains.tpl"
}

complete_standins_for_bazel_8() {
    local repository file kind symbols symbol
    cp -R "$standins/bazel-8/." "$folder/standins"
    while read -r repository file kind symbols; do
        for symbol in $symbols; do
            case $file in
            */) define_symbol "$repository" "$file$symbol.bzl" "$kind" "$symbol" ;;
            *) define_symbol "$repository" "$file" "$kind" "$symbol" ;;
            esac
        done
    done <<<"$files_for_bazel_8"
    take_cc_configure_from_bazel_7
}
