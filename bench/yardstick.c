/* The textbook A* that the benchmarks compare with: a binary heap, the octile or Manhattan
 * estimate, ties to the node further along, and no cut corners. It shares no code with the library.
 *
 *   bench_yardstick MAP SCENARIO [4|8] [CHARACTER=COST,...]
 *
 * Prints the cost of each query, -1 for no route, and then the mean CPU microseconds of a query. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct node {
    double total, cost;
    int x, y;
} node;

typedef struct problem {
    int width, height, neighbors;
    float *weights; /* 0 is a wall, and a ring of walls surrounds the map */
    double least_weight;
    double *costs;
    int *last_query; /* `costs` counts only where this is the current query */
    int query;
    node *open; /* a heap whose root is at 1 */
    size_t open_count;
} problem;

static void *need(void *pointer, const char *what) {
    if (!pointer) {
        fprintf(stderr, "yardstick: cannot get %s\n", what);
        exit(2);
    }
    return pointer;
}

static int cell_at(const problem *p, int x, int y) {
    return (y + 1) * (p->width + 2) + x + 1;
}

static bool comes_first(const node *a, const node *b) {
    return a->total < b->total || (a->total == b->total && a->cost > b->cost);
}

static void push(problem *p, node added) {
    size_t hole = ++p->open_count;
    while (hole > 1 && comes_first(&added, &p->open[hole / 2])) {
        p->open[hole] = p->open[hole / 2];
        hole /= 2;
    }
    p->open[hole] = added;
}

static node pop(problem *p) {
    node first = p->open[1], moved = p->open[p->open_count--];
    size_t hole = 1;
    while (2 * hole <= p->open_count) {
        size_t child = 2 * hole;
        child += child < p->open_count && comes_first(&p->open[child + 1], &p->open[child]);
        if (!comes_first(&p->open[child], &moved))
            break;
        p->open[hole] = p->open[child];
        hole = child;
    }
    p->open[hole] = moved;
    return first;
}

static void reach(problem *p, int x, int y, double cost, const int goal[2]) {
    int cell = cell_at(p, x, y);
    if (p->last_query[cell] == p->query && cost > p->costs[cell] - 1e-9)
        return;
    p->last_query[cell] = p->query;
    p->costs[cell] = cost;
    int dx = abs(x - goal[0]), dy = abs(y - goal[1]);
    double saved = p->neighbors == 8 ? (2 - M_SQRT2) * (dx < dy ? dx : dy) : 0;
    push(p, (node){cost + p->least_weight * (dx + dy - saved), cost, x, y});
}

static double route(problem *p, const int start[2], const int goal[2]) {
    static const int steps[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                    {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    const float *weights = p->weights;
    if (!weights[cell_at(p, start[0], start[1])] || !weights[cell_at(p, goal[0], goal[1])])
        return -1;
    p->query++;
    p->open_count = 0;
    reach(p, start[0], start[1], 0, goal);
    while (p->open_count) {
        node at = pop(p);
        if (at.x == goal[0] && at.y == goal[1])
            return at.cost;
        if (at.cost > p->costs[cell_at(p, at.x, at.y)])
            continue;
        for (int i = 0; i < p->neighbors; i++) {
            int x = at.x + steps[i][0], y = at.y + steps[i][1];
            float weight = weights[cell_at(p, x, y)];
            if (weight && weights[cell_at(p, x, at.y)] && weights[cell_at(p, at.x, y)])
                reach(p, x, y, at.cost + weight * (i < 4 ? 1 : M_SQRT2), goal);
        }
    }
    return -1;
}

static void read_map(problem *p, const char *path, const char *costs) {
    float legend[256] = {['.'] = 1, ['G'] = 1, ['S'] = 1};
    for (const char *sign = costs; (sign = strchr(sign, '=')); sign++)
        legend[(unsigned char)sign[-1]] = strtof(sign + 1, NULL);

    FILE *file = need(fopen(path, "r"), path);
    char line[256];
    while (strncmp(need(fgets(line, sizeof line, file), "the map's header"), "map", 3) != 0)
        if (line[0] == 'h' || line[0] == 'w')
            *(line[0] == 'h' ? &p->height : &p->width) = (int)strtol(line + 6, NULL, 10);
    size_t cells = (size_t)(p->width + 2) * (size_t)(p->height + 2);
    p->weights = need(calloc(cells, sizeof *p->weights), "memory");
    p->costs = need(calloc(cells, sizeof *p->costs), "memory");
    p->last_query = need(calloc(cells, sizeof *p->last_query), "memory");
    p->open = need(calloc(8 * cells, sizeof *p->open), "memory");
    for (int i = 0, symbol; i < p->width * p->height && (symbol = getc(file)) != EOF;) {
        if (symbol == '\r' || symbol == '\n')
            continue;
        p->weights[cell_at(p, i % p->width, i / p->width)] = legend[symbol];
        if (legend[symbol])
            p->least_weight = fmin(p->least_weight, legend[symbol]);
        i++;
    }
    fclose(file);
}

/* A scenario's row is: bucket, map, width, height, and then the four coordinates. */
static bool read_query(FILE *file, int ends[4]) {
    char line[1024];
    while (fgets(line, sizeof line, file)) {
        int field = 0;
        for (char *word = strtok(line, " \t"); word && field < 8;
             word = strtok(NULL, " \t"), field++)
            if (field >= 4)
                ends[field - 4] = (int)strtol(word, NULL, 10);
        if (field == 8)
            return true;
    }
    return false;
}

int main(int count, char **arguments) {
    if (count < 3)
        return 2;
    static problem p = {.least_weight = INFINITY};
    p.neighbors = count > 3 && arguments[3][0] == '4' ? 4 : 8;
    read_map(&p, arguments[1], count > 4 ? arguments[4] : "");
    FILE *scenario = need(fopen(arguments[2], "r"), arguments[2]);
    clock_t spent = 0;
    int queries = 0;
    for (int ends[4]; read_query(scenario, ends); queries++) {
        clock_t began = clock();
        double cost = route(&p, ends, ends + 2);
        spent += clock() - began;
        printf("%.6f\n", cost);
    }
    fclose(scenario);
    printf("%.3f\n", queries ? (double)spent / CLOCKS_PER_SEC * 1e6 / queries : 0);
    return 0;
}
