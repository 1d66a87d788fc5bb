/* Runs a bare function, with the headers that LeetCode supplies. */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#if defined(__has_include)
#if __has_include("uthash.h")
#include "uthash.h"
#endif
#endif
#line 1
{solution}

static int mazefuzz_count(const char *line, const char *part) {
    int count = 0;
    for (; *line; line++) count += !strncmp(line, part, strlen(part));
    return count;
}
/* Returns a copy of the next JSON string, or NULL, and moves past it. */
static char *mazefuzz_next_string(const char **rest) {
    const char *first = strchr(*rest, '"'), *end;
    if (!first++) return NULL;
    for (end = first; *end != '"'; end++) end += *end == '\\';
    char *text = calloc(end - first + 1, 1);
    for (int count = 0; first < end; first++) text[count++] = *(first += *first == '\\');
    *rest = end + 1;
    return text;
}
static int mazefuzz_length(const char *line) {
    int count = 0;
    for (char *text; (text = mazefuzz_next_string(&line)); free(text)) count++;
    return count || !line[strspn(line, "[],")] ? count : mazefuzz_count(line, ",") + 1;
}
static int mazefuzz_height(const char *line) { return mazefuzz_count(line, "],[") + (line[1] == '['); }
static int mazefuzz_width(const char *line) { return line[1] == '[' ? mazefuzz_length(line) / mazefuzz_height(line) : 0; }
static int *mazefuzz_widths(const char *line) {
    int height = mazefuzz_height(line), width = mazefuzz_width(line), *widths = malloc(height * sizeof(int));
    while (height--) widths[height] = width;
    return widths;
}
static int *mazefuzz_list(char *line) {
    int count = 0, *items = malloc(mazefuzz_length(line) * sizeof(int));
    while ((line = strpbrk(line, "-0123456789"))) items[count++] = strtol(line, &line, 10);
    return items;
}
static char **mazefuzz_strings(const char *line) {
    int length = mazefuzz_length(line);
    char **items = malloc(length * sizeof(char *));
    for (int at = 0; at < length; at++) items[at] = mazefuzz_next_string(&line);
    return items;
}
static int **mazefuzz_matrix(char *line) {
    int height = mazefuzz_height(line), width = mazefuzz_width(line), *cells = mazefuzz_list(line);
    int **grid = malloc(height * sizeof(int *));
    while (height--) grid[height] = memcpy(malloc(width * sizeof(int)), cells + height * width, width * sizeof(int));
    return grid;
}
static char **mazefuzz_letters(const char *line) {
    int height = mazefuzz_height(line), width = mazefuzz_width(line);
    char **grid = malloc(height * sizeof(char *));
    for (int row = 0; row < height; row++) {
        grid[row] = calloc(width + 1, 1);
        for (int column = 0; column < width; column++) {
            char *letter = mazefuzz_next_string(&line);
            grid[row][column] = *letter;
            free(letter);
        }
    }
    return grid;
}
/* Each array is followed by its lengths. */
#define MAZEFUZZ_rows(lines) lines, count
#define MAZEFUZZ_number(line) atoi(line)
#define MAZEFUZZ_list(line) mazefuzz_list(line), mazefuzz_length(line)
#define MAZEFUZZ_strings(line) mazefuzz_strings(line), mazefuzz_length(line)
#define MAZEFUZZ_matrix(line) mazefuzz_matrix(line), mazefuzz_height(line), mazefuzz_widths(line)
#define MAZEFUZZ_letters(line) mazefuzz_letters(line), mazefuzz_height(line), mazefuzz_widths(line)

#define mazefuzz_show(file, value) \
    _Generic((value), bool: mazefuzz_truth, double: mazefuzz_real, char *: mazefuzz_text, default: mazefuzz_whole)(file, value)
static void mazefuzz_real(FILE *file, double value) { fprintf(file, "%f\n", value); }
static void mazefuzz_text(FILE *file, const char *value) { fprintf(file, "%s\n", value); }
static void mazefuzz_truth(FILE *file, bool value) { fputs(value ? "true\n" : "false\n", file); }
static void mazefuzz_whole(FILE *file, long long value) { fprintf(file, "%lld\n", value); }

/* Every call is in one process, as on LeetCode. A blank line ends each call's arguments. */
int main(void) {
    static char *lines[4096];
    int count = 0, more = 1;
    FILE *answers = fdopen(dup(1), "w");
    dup2(2, 1); /* What it prints is debugging. */
    while (more) {
        char *line = NULL;
        size_t room = 0;
        more = getline(&line, &room, stdin) > 0;
        if (more && line[0] != '\n') lines[count++] = strtok(line, "\n");
        else if (count) {
            mazefuzz_show(answers, {callee}({arguments}));
            count = 0;
        }
    }
    return fclose(answers);
}
