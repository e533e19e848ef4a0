// A Battleship bot to start from. It reads a request on each line, and prints an answer on one line.
//
// Measure it:  battleship arena starter.c
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The grid has a string for each row: ~ untried, X hit, - miss, . known water, ? fired at but not told.
static char grid[26][27], request[1 << 20];
static int rows;

static int is_hit(int row, int col) { return row >= 0 && row < rows && col >= 0 && grid[row][col] == 'X'; }

// How much to want an untried cell. Change this first.
static double score(int row, int col) {
  int beside_a_hit = is_hit(row - 1, col) || is_hit(row + 1, col) || is_hit(row, col - 1) || is_hit(row, col + 1);
  int on_the_checkerboard = (row + col) % 2 == 0;  // A ship of two cells or more cannot hide from every other cell.
  return 10 * beside_a_hit + on_the_checkerboard + rand() / (RAND_MAX + 1.0);
}

static void fire_once(void) {
  int best_row = 0, best_col = 0;
  double best = -1;
  for (int row = 0; row < rows; row++)
    for (int col = 0; grid[row][col]; col++) {
      double each = grid[row][col] == '~' ? score(row, col) : -1;
      if (each > best) best = each, best_row = row, best_col = col;
    }
  grid[best_row][best_col] = '?';  // The next shot of a salvo must be another cell.
  printf("%c%d ", 'A' + best_col, best_row + 1);
}

int main(void) {
  srand(time(NULL));
  while (fgets(request, sizeof request, stdin)) {
    // A request is JSON with no spaces, so a field can be found by its text. Only "fire" has a grid.
    char *at = strstr(request, "\"grid\":[");
    if (at) {
      for (rows = 0, at += 7; *at != ']'; at += strlen(grid[rows++]) + 3) sscanf(at + 2, "%26[^\"]", grid[rows]);
      for (int count = atoi(strstr(request, "\"count\":") + 8); count > 0; count--) fire_once();
    }
    puts(at ? "" : "random");  // Standard output is for answers alone. To debug, use fprintf(stderr, ...).
    fflush(stdout);
  }
}
