/* Writes PNG pictures. */
#pragma once

#include <stdio.h>

#include "support/fail.h"

typedef enum { PIXELS_GREY = 1, PIXELS_RGB = 3 } pixel_layout;

/* `pixels` runs row by row, with a byte for each channel. A build without libpng fails and says so. */
bool image_write_png(FILE *out, const uint8_t *pixels, pixel_layout layout, int32_t width, int32_t height,
                     gb_error *error);
