#include "unit.h"

#include "inputs/id.h"

/* The same as Python's uuid5 gives. */
TEST(an_id_is_a_name_based_uuid) { ASSERT_TEXT(ct_id_of(cx, "crosstie"), "61bbe795-fd3c-52a2-92bf-5ac8938d4a7f"); }
