/* The forms that a field can be shown in. Each includes the flow and the tree if the field has them. */
#pragma once

#include <stdio.h>

#include "explore/field.h"

/* field_data.c */
void field_write_json(FILE *out, const distance_field *field);
/* The distances in the map's shape; or with links, a line for each cell that was reached. */
void field_write_csv(FILE *out, const distance_field *field);

/* field_text.c */
bool field_table_fits(FILE *out, const distance_field *field);
void field_print_table(FILE *out, const distance_field *field);
void field_print_heat_map(FILE *out, const distance_field *field);
void field_print_summary(FILE *out, const distance_field *field);

/* field_svg.c and field_png.c: heat maps */
void field_write_svg(FILE *out, const distance_field *field);
bool field_write_png(FILE *out, const distance_field *field, gb_error *error);
