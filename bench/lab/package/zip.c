#include "lab/package/zip.h"

#ifdef HAVE_LIBARCHIVE

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>

#include "support/files.h"

static bool fail_in_zip(struct archive *zip, gb_error *error) {
    return fail(error, "cannot write the zip: %s", archive_error_string(zip));
}

static bool add_file(struct archive *zip, const char *path, const char *name, mode_t mode, gb_error *error) {
    char *content;
    size_t size;
    if (!file_read(path, &content, &size, error)) return false;
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | (mode & S_IXUSR ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)size);
    bool added = archive_write_header(zip, entry) == ARCHIVE_OK &&
                 archive_write_data(zip, content, size) == (la_ssize_t)size;
    archive_entry_free(entry);
    free(content);
    return added || fail_in_zip(zip, error);
}

static bool add_path(struct archive *zip, const char *path, const char *name, gb_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) return fail_errno(error, "cannot read %s", path);
    if (!S_ISDIR(status.st_mode)) return add_file(zip, path, name, status.st_mode, error);
    if (strcmp(path_name(path), "__pycache__") == 0) return true;

    text_list children = {0};
    bool added = folder_list(path, &children, error);
    for (size_t i = 0; added && i < children.count; i++) {
        char *child_path = path_join(path, children.items[i]);
        char *child_name = path_join(name, children.items[i]);
        added = add_path(zip, child_path, child_name, error);
        free(child_name);
        free(child_path);
    }
    text_list_free(&children);
    return added;
}

static bool write_items(const zip_item *items, size_t count, FILE *out, gb_error *error) {
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1); /* no padding at the end */
    bool written = archive_write_open_FILE(zip, out) == ARCHIVE_OK || fail_in_zip(zip, error);
    for (size_t i = 0; written && i < count; i++) {
        char *path = path_join(items[i].folder, items[i].name);
        char *name = text_format("%s%s", items[i].prefix, items[i].name);
        written = add_path(zip, path, name, error);
        free(name);
        free(path);
    }
    if (written && archive_write_close(zip) != ARCHIVE_OK) written = fail_in_zip(zip, error);
    archive_write_free(zip);
    return written;
}

bool zip_write(const zip_item *items, size_t count, const char *path, gb_error *error) {
    output file;
    if (!output_open(&file, path, error)) return false;

    /* libarchive marks a name as UTF-8 only when the locale is UTF-8. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t previous = uselocale(utf8);
    bool written = write_items(items, count, file.stream, error);
    uselocale(previous);
    if (utf8) freelocale(utf8);

    if (written) return output_commit(&file, error);
    output_discard(&file);
    return false;
}

#else

bool zip_write(const zip_item *items, size_t count, const char *path, gb_error *error) {
    (void)items, (void)count;
    return fail(error,
                "cannot write %s: this gridbench was built without libarchive: install it (libarchive-dev) "
                "and build again",
                path);
}

#endif
