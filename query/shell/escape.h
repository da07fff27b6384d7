/* Outside text, with control characters and invalid UTF-8 made harmless. */
#ifndef QUERY_SHELL_ESCAPE_H
#define QUERY_SHELL_ESCAPE_H

#include <stdio.h>

void put_text(FILE *stream, const char *text);
void put_json_string(FILE *stream, const char *text);

/* Quoted, if need be, so that bash reads it back as one word. */
void put_shell_word(FILE *stream, const char *text);

#endif
