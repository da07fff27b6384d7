/* What to do next. The library's messages say only what went wrong, and these add to them. */
#pragma once

#include "base/error.h"
#include "query/mtb.h"

__attribute__((format(PRINTF_STYLE, 2, 3))) void advise(mtb_error *error, const char *format, ...);

/* What any command can say. */
void advise_on_status(mtb_error *error, mtb_status status);

/* Names the command that makes a ply's table. */
void advise_making_ply(mtb_error *error, mtb_board board, int ply);
