/* PNG pictures, through libpng's simplified interface. */
#include <string.h>

#include "workload/formats/readers.h"
#include "workload/write.h"

bool looks_like_png(span bytes) { return span_length(bytes) >= 4 && memcmp(bytes.start, "\x89PNG", 4) == 0; }

#ifdef HAVE_LIBPNG
#include <png.h>

static bool fail_damaged(const source *file, const png_image *image) {
    return fail_at(file, NULL, "cannot read this PNG picture: %s", image->message);
}

/* The grey levels go straight into the tiles, so a picture needs no more memory than its world. */
static bool read_pixels(const source *file, png_image *image, gb_world *world) {
    const png_color behind_transparency = {255, 255, 255};
    uint8_t *tiles = gb_world_draft_tiles(world), tile_of[256];
    image->format = PNG_FORMAT_GRAY;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* or 16-bit greys would be brightened */
    if (!png_image_finish_read(image, &behind_transparency, tiles, 0, NULL)) return fail_damaged(file, image);
    for (uint32_t grey = 0; grey < 256; grey++)
        tile_of[grey] = is_dark(file, grey, 255) ? GB_TILE_WALL : GB_TILE_OPEN;
    for (size_t i = 0, count = gb_cell_count(world); i < count; i++) tiles[i] = tile_of[tiles[i]];
    return true;
}

bool read_png(source *file, problem *map) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!looks_like_png(file->text)) return fail_at(file, NULL, "this is not a PNG picture");
    if (!png_image_begin_read_from_memory(&image, file->text.start, span_length(file->text)))
        return fail_damaged(file, &image);
    bool done = create_world(file, NULL, image.height, image.width, map) &&
                read_pixels(file, &image, map->world) && commit_world(file, map);
    png_image_free(&image);
    return done;
}

bool image_write_png(FILE *out, const uint8_t *pixels, pixel_layout layout, int32_t width, int32_t height,
                     gb_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = layout == PIXELS_RGB ? PNG_FORMAT_RGB : PNG_FORMAT_GRAY};
    if (png_image_write_to_stdio(&image, out, 0, pixels, 0, NULL)) return true;
    return fail(error, "cannot write the PNG picture: %s", image.message);
}

#else

#define NO_LIBPNG "this gridbench was built without libpng: install it (libpng-dev) and build again"

bool read_png(source *file, problem *map) {
    (void)map;
    return fail_at(file, NULL, NO_LIBPNG ", or save the picture as PGM");
}

bool image_write_png(FILE *out, const uint8_t *pixels, pixel_layout layout, int32_t width, int32_t height,
                     gb_error *error) {
    (void)out, (void)pixels, (void)layout, (void)width, (void)height;
    return fail(error, NO_LIBPNG);
}

#endif
