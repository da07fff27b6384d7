#include "query/cli/prompt.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

static enum request request_of(const char *text)
{
    static const char *const WORDS[] = {[ASK_HINT] = "hint",
                                        [ASK_MOVES] = "moves",
                                        [ASK_UNDO] = "undo",
                                        [ASK_HELP] = "help",
                                        [ASK_QUIT] = "quit"};
    for (enum request request = ASK_HINT; request <= ASK_QUIT; request++)
        if (strcasecmp(text, WORDS[request]) == 0 || (text[0] == WORDS[request][0] && !text[1]))
            return request;
    return !*text || strcmp(text, "?") == 0 ? ASK_HELP : ASK_MOVE;
}

mtb_status prompt_ask(struct prompt *prompt, const char *question, enum request *request,
                      mtb_error *error)
{
    struct line line = {0};
    fputs(question, stdout);
    TRY(lines_next(&prompt->input, &line, error));
    if (!line.text) {
        putchar('\n');
        *request = ASK_QUIT;
        return MTB_OK;
    }
    const char *start = line.text + mark_length(line.text, line.length),
               *end = line.text + line.length;
    while (start < end && (*start == ' ' || *start == '\t'))
        start++;
    while (start < end && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    memcpy(prompt->text, start, (size_t)(end - start));
    prompt->text[end - start] = '\0';
    *request = request_of(prompt->text);
    return MTB_OK;
}
