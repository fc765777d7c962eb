#include "unit.h"

#include "watch/named_files.h"

TEST(quoted_includes_are_found_however_they_are_spaced) {
    ASSERT_LIST(ct_quoted_includes(cx, "#include \"a.h\"\n # \tinclude\"b/c.h\" // x\n#include <d.h>\n#import \"e.h\"\n"
                                       "#define F \"g.h\"\n#include_next \"h.h\"\n#include"),
                "a.h|b/c.h|e.h|h.h");
}

TEST(a_linker_script_names_files) {
    ASSERT_LIST(ct_linker_script_paths(cx, "/* not /this/one */ GROUP ( /lib/a.so.6 , -lm AS_NEEDED(/lib/b.so) )\n"
                                           "INPUT(\"/with space/c.a\") INCLUDE more.ld\n/DISCARD/ : { */x.o(.text) }"),
                "/lib/a.so.6|/lib/b.so|/with space/c.a|more.ld");
}
