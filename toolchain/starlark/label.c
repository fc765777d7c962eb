#include "starlark/label.h"

#include "base/path.h"
#include "settings/value.h"

enum { LONGEST_PART = 255 };

static bool is_plain_path(const char *path) {
    if (path[strspn(path, CT_NAME_CHARACTERS "/+=,@~")]) {
        return false;
    }
    for (;; path++) {
        size_t length = strcspn(path, "/");
        if (strspn(path, ".") == length || length > LONGEST_PART) {
            return false;
        }
        path += length;
        if (!*path) {
            return true;
        }
    }
}

bool ct_label_parse(ct_context *cx, const char *text, ct_label *label) {
    *label = (ct_label){0};
    if (*text == '@') {
        text += text[1] == '@' ? 2 : 1;
        label->repository = ct_copy(cx, text, strspn(text, CT_NAME_CHARACTERS "+~"));
        text += strlen(label->repository);
        if (!*text) {
            text = CT_CONCAT(cx, "//:", label->repository);
        } else if (!ct_has_prefix(text, "//")) {
            return false;
        }
    }
    const char *path = ct_skip_prefix(text, "//");
    if (path) {
        label->package = ct_copy(cx, path, strcspn(path, ":"));
        text = path + strlen(label->package);
        label->name = *text ? text + 1 : ct_path_name(label->package);
    } else {
        label->name = *text == ':' ? text + 1 : text;
    }
    return is_plain_path(label->name) && (!path || !*label->package || is_plain_path(label->package));
}

const char *ct_label_text(ct_context *cx, ct_label label) {
    return CT_CONCAT(cx, "//", label.package, ":", label.name);
}

const char *ct_label_path(ct_context *cx, ct_label label) {
    return *label.package ? CT_CONCAT(cx, label.package, "/", label.name) : label.name;
}

bool ct_is_repository_name(const char *name) {
    return name && *name && *name != '.' && !name[strspn(name, CT_NAME_CHARACTERS "~+")];
}

/* Bazel 7 writes ~ where later ones write +, and jax asks 7 for + too. */
bool ct_canonical_is_of_extension(const char *canonical) {
    const char *first = strpbrk(canonical, "~+");
    return first && strpbrk(first + 1, "~+");
}

const char *ct_canonical_plain_name(ct_context *cx, const char *canonical) {
    ct_list parts = ct_list_split(cx, canonical, "~+");
    if (!parts.count) {
        return canonical;
    }
    return parts.items[ct_canonical_is_of_extension(canonical) ? parts.count - 1 : 0];
}
