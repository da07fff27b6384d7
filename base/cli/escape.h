/* Outside text, with control characters and invalid UTF-8 made harmless. */
#pragma once

#include <stdio.h>

void put_text(FILE *stream, const char *text);
void put_json_string(FILE *stream, const char *text);

/* Quoted, if need be, so that bash reads it back as one word. */
void put_shell_word(FILE *stream, const char *text);
