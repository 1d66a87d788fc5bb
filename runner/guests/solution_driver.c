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
#line 1
{solution}

/* Every call is in one process, as on LeetCode. A blank line ends each maze. */
int main(void) {
    static char line[4096], *rows[4096];
    int count = 0, more = 1;
    FILE *answers = fdopen(dup(1), "w");
    dup2(2, 1); /* What it prints is debugging. */
    while (more) {
        more = fgets(line, sizeof line, stdin) != NULL;
        if (more && line[0] != '\n') rows[count++] = strndup(line, strcspn(line, "\n"));
        else if (count) {
            fprintf(answers, "%lld\n", (long long){method}(rows, count));
            count = 0;
        }
    }
    return fclose(answers);
}
