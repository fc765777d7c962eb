/* The URLs of downloads and of registries, and how to keep one without its credentials. */
#ifndef CT_BAZEL_URL_H
#define CT_BAZEL_URL_H

#include "base/list.h"

/* Drops the user and password, and puts <hidden> for each value of the query that may be a credential.
 * Adds what it took out to `credentials`, unless that is NULL. */
const char *ct_url_clean(ct_context *cx, const char *url, ct_list *credentials);
/* As a manifest has it: clean, and with <hidden> for each known secret, which may be any part of its path. */
const char *ct_url_for_manifest(ct_context *cx, const char *url, ct_list *credentials);
bool ct_url_is_remote(const char *text);
/* With %XX for each byte that is no letter, digit or one of `kept`. */
const char *ct_url_encode(ct_context *cx, const char *text, const char *kept);
const char *ct_url_decode(ct_context *cx, const char *text);
const char *ct_url_of_path(ct_context *cx, const char *path);
const char *ct_url_file_path(ct_context *cx, const char *url); /* NULL for one that is no file: URL */
/* For a file of a Bazel registry, its path in the registry, which is the end of `url`. NULL for any other URL, and
 * for one whose path would lead out of the registry. */
const char *ct_url_registry_path(ct_context *cx, const char *url);

#endif
