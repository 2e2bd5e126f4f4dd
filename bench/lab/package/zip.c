/* The records are those of PKWARE's APPNOTE.TXT, section 4.3. */
#include "lab/package/zip.h"

#include <string.h>
#include <sys/stat.h>

#include "support/files.h"

enum { VERSION = 20, MADE_ON_UNIX = 3 << 8, UTF8_NAMES = 1 << 11, FIRST_DAY_OF_1980 = 1 << 5 | 1 };

typedef struct {
    FILE *out, *directory;
    size_t offset, entries;
} archive_writer;

static void put(FILE *out, size_t value, int bytes) {
    for (int i = 0; i < bytes; i++) fputc((int)(value >> 8 * i & 0xFF), out);
}

static uint32_t checksum(const char *bytes, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum ^= (uint8_t)bytes[i];
        for (int bit = 0; bit < 8; bit++) sum = sum >> 1 ^ (sum & 1 ? 0xEDB88320 : 0);
    }
    return ~sum;
}

/* The fields that a file's own header shares with its entry in the directory. */
static void put_shared_fields(FILE *out, const char *name, uint32_t sum, size_t size) {
    put(out, VERSION, 2);
    put(out, UTF8_NAMES, 2);
    put(out, 0, 4); /* stored, at midnight */
    put(out, FIRST_DAY_OF_1980, 2);
    put(out, sum, 4);
    put(out, size, 4);
    put(out, size, 4);
    put(out, strlen(name), 2);
    put(out, 0, 2); /* no extra field */
}

static bool add_file(archive_writer *zip, const char *path, const char *name, gb_error *error) {
    enum { HEADER_BYTES = 30 };
    char *content;
    size_t size;
    struct stat about;
    if (stat(path, &about) != 0) return fail_errno(error, "cannot read %s", path);
    if (!file_read(path, &content, &size, error)) return false;
    uint32_t sum = checksum(content, size);
    fputs("PK\3\4", zip->out);
    put_shared_fields(zip->out, name, sum, size);
    fputs(name, zip->out);
    fwrite(content, 1, size, zip->out);
    free(content);

    fputs("PK\1\2", zip->directory);
    put(zip->directory, MADE_ON_UNIX | VERSION, 2);
    put_shared_fields(zip->directory, name, sum, size);
    put(zip->directory, 0, 6); /* no comment, the first disk, binary */
    put(zip->directory, (size_t)(S_IFREG | (about.st_mode & S_IXUSR ? 0755 : 0644)) << 16, 4);
    put(zip->directory, zip->offset, 4);
    fputs(name, zip->directory);

    zip->offset += HEADER_BYTES + strlen(name) + size;
    return (++zip->entries < UINT16_MAX && zip->offset < INT32_MAX) ||
           fail(error, "the lab is too large for a zip");
}

static bool add_folder(archive_writer *zip, const char *folder, size_t root_length, gb_error *error) {
    text_list names = {0};
    bool added = folder_list(folder, &names, error);
    for (size_t i = 0; added && i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        added = path_is_folder(path) ? add_folder(zip, path, root_length, error)
                                     : add_file(zip, path, path + root_length + 1, error);
        free(path);
    }
    text_list_free(&names);
    return added;
}

bool zip_folder(const char *folder, const char *archive, gb_error *error) {
    output file;
    if (!output_open(&file, archive, error)) return false;
    char *directory = NULL;
    size_t directory_size = 0;
    archive_writer zip = {.out = file.stream, .directory = open_memstream(&directory, &directory_size)};
    bool added = add_folder(&zip, folder, strlen(folder), error);
    fclose(zip.directory);

    fwrite(directory, 1, directory_size, zip.out);
    fputs("PK\5\6", zip.out);
    put(zip.out, 0, 4); /* one disk */
    put(zip.out, zip.entries, 2);
    put(zip.out, zip.entries, 2);
    put(zip.out, directory_size, 4);
    put(zip.out, zip.offset, 4);
    put(zip.out, 0, 2); /* no comment */
    free(directory);
    if (!added) output_discard(&file);
    return added && output_commit(&file, error);
}
