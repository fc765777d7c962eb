/* Both YAML files. What is accepted as a configuration must survive being written and read again. */
#include "fuzz.h"
#include "model/toolchain_file.h"
#include "settings/config_file.h"

static void fuzz(ct_context *cx, ct_buffer input) {
    if (ct_has_prefix(input.data, "format:")) {
        ct_toolchain_text(cx, ct_toolchain_parse(cx, "toolchain.yaml", input));
        return;
    }
    ct_yaml_doc config = ct_config_parse(cx, &(ct_inputs){.start_dir = "/"}, "crosstie.yaml", input, "/nonexistent");
    for (ct_yaml_entry *setting = config.first; setting; setting = setting->next) {
        setting->shape = CT_YAML_SEQUENCE;
    }
    const char *text = ct_yaml_doc_text(cx, &config);
    ct_yaml_doc again = ct_yaml_doc_parse(cx, "again", (ct_buffer){(char *)text, strlen(text), 0}, CT_FAILED);
    for (const ct_yaml_entry *setting = config.first; setting; setting = setting->next) {
        require(ct_list_equal(ct_yaml_doc_find(&again, setting->key)->values, setting->values));
    }
}
