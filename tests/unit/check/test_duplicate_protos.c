#include "check/duplicate_protos.h"
#include "unit.h"

static const char *duplicate(ct_list commands) {
    ct_proto_links links = {0};
    CT_EACH(command, commands) {
        ct_proto_links_add(cx, &links, words(command));
    }
    const ct_shared_input *found = ct_proto_links_duplicate(&links);
    return found ? ct_format(cx, "%s in %s and %s", found->input, found->outputs[0], found->outputs[1]) : "none";
}

TEST(two_libraries_with_one_protos_object_clash_in_a_shared_protobuf) {
    ASSERT_TEXT(duplicate(CT_LIST("cc -shared -o a.so x.o x.pb.pic.o /sw/libprotobuf.so",
                                  "cc -shared -o b.so x.o x.pb.pic.o -lprotobuf")),
                "x.pb.pic.o in a.so and b.so");
}

TEST(an_archive_of_a_protos_object_counts_wherever_its_action_comes) {
    ASSERT_TEXT(duplicate(CT_LIST("cc -shared -o a.so y.a x.a /sw/libprotobuf.so", "ar rcs y.a y.o",
                                  "cc -shared -o b.so y.a x.a /sw/libprotobuf.so", "ar rcs x.a x.pb.pic.o")),
                "x.a in a.so and b.so");
}

TEST(programs_a_static_protobuf_and_other_protos_do_not_clash) {
    ASSERT_TEXT(duplicate(CT_LIST("cc -o a x.pb.o -lprotobuf", "cc -o b x.pb.o -lprotobuf")), "none");
    ASSERT_TEXT(
        duplicate(CT_LIST("cc -shared -o a.so x.pb.o libprotobuf.a", "cc -shared -o b.so x.pb.o libprotobuf.a")),
        "none");
    ASSERT_TEXT(
        duplicate(CT_LIST("cc -shared -o a.so x.pb.o x.pb.o -lprotobuf", "cc -shared -o b.so y.pb.o -lprotobuf")),
        "none");
}
