/* Choosing landmarks, and finding their costs. */
#include "base/error.h"
#include "base/options.h"
#include "base/services.h"
#include "voxel/plan/planner.h"
#include "voxel/plan/prepared/graph.h"
#include "voxel/world/chunk.h"
#include "wendway/world_batch.h"

typedef struct survey {
    const ww_allocator *allocator;
    ww_area_graph graph;
    ww_landmarks *landmarks;
    uint32_t chosen[WW_LANDMARKS];
} survey;

typedef struct waiting {
    uint32_t node, cost, next;
} waiting;

typedef struct spreading {
    ww_queue queue;
    WW_LIST(waiting) items;
    uint32_t *costs;
} spreading;

WW_INLINE bool reach(const ww_allocator *allocator, spreading *work, uint32_t node, uint32_t cost) {
    if (cost >= work->costs[node])
        return true;
    work->costs[node] = cost;
    uint32_t item = (uint32_t)work->items.count;
    return WW_APPEND(allocator, &work->items, (waiting){node, cost, 0}) &&
           ww_queue_push(allocator, &work->queue, cost, item, &work->items.items[item].next);
}

/* Dijkstra's search. Returns every node's cost, or NULL if memory ran out. */
static uint32_t *costs_from(const survey *work, const ww_arcs *arcs, uint32_t source) {
    const ww_allocator *allocator = work->allocator;
    size_t count = work->graph.cells.count;
    spreading search = {.items.count = 1, .costs = ww_allocate(allocator, count, sizeof(uint32_t))};
    bool has_memory = search.costs && WW_RESERVE(allocator, &search.items, 2 * count);
    if (has_memory)
        memset(search.costs, 0xFF, count * sizeof(uint32_t));
    has_memory = has_memory && reach(allocator, &search, source, 0);
    for (uint32_t item; has_memory && (item = ww_queue_pop(&search.queue, &search.items.items->next,
                                                           sizeof(waiting) / sizeof(uint32_t)));) {
        waiting at = search.items.items[item];
        if (at.cost != search.costs[at.node] || at.cost > WW_MAX_ROUTE_COST)
            continue;
        for (uint32_t i = arcs->first[at.node]; has_memory && i < arcs->first[at.node + 1]; i++)
            has_memory = reach(allocator, &search, arcs->list.items[i].node,
                               at.cost + arcs->list.items[i].cost);
    }
    ww_release(allocator, search.items.items);
    ww_release(allocator, search.queue.others.items);
    if (has_memory)
        return search.costs;
    ww_release(allocator, search.costs);
    return NULL;
}

/* Point `i` of those evenly spaced round a box. */
static ww_cell rim_point(ww_box box, int i) {
    enum { EACH_SIDE = WW_LANDMARKS / 4 };
    int along = i % EACH_SIDE, side = i / EACH_SIDE;
    const int x[] = {along, EACH_SIDE, EACH_SIDE - along, 0},
              z[] = {0, along, EACH_SIDE, EACH_SIDE - along};
    return (ww_cell){box.min.x + (box.max.x - box.min.x) * x[side] / EACH_SIDE, 0,
                     box.min.z + (box.max.z - box.min.z) * z[side] / EACH_SIDE};
}

/* Of the nodes with a cost from the hub, chooses the one nearest each point of the rim. */
static void choose_round_the_rim(survey *work, const uint32_t *costs, ww_box box) {
    const ww_area_graph *graph = &work->graph;
    for (int i = 0; i < WW_LANDMARKS; i++) {
        ww_cell point = rim_point(box, i);
        int64_t least = INT64_MAX;
        for (uint32_t node = 1; node < graph->cells.count; node++) {
            int64_t dx = graph->cells.items[node].x - point.x,
                    dz = graph->cells.items[node].z - point.z;
            if (costs[node] != UINT32_MAX && dx * dx + dz * dz < least) {
                least = dx * dx + dz * dz;
                work->chosen[i] = node;
            }
        }
    }
}

/* Chooses among the nodes that can go to the hub and back, if they are more than `most`, which it
 * then raises. */
static bool try_hub(survey *work, uint32_t hub, size_t *most) {
    uint32_t *from = costs_from(work, &work->graph.out, hub),
             *to = costs_from(work, &work->graph.in, hub);
    bool has_memory = from && to;
    ww_box box = ww_empty_box;
    size_t count = 0;
    for (uint32_t node = 1; has_memory && node < work->graph.cells.count; node++) {
        ww_cell cell = work->graph.cells.items[node];
        from[node] = to[node] == UINT32_MAX ? UINT32_MAX : from[node];
        if (from[node] != UINT32_MAX) {
            box = ww_box_around(box, (ww_box){cell, cell});
            count++;
        }
    }
    if (count > *most)
        choose_round_the_rim(work, from, box);
    *most = WW_MAX(*most, count);
    ww_release(work->allocator, from);
    ww_release(work->allocator, to);
    return has_memory;
}

/* The landmarks must lie in the part where most routes run, and not in a cave or on a tree. Hubs
 * are tried on the surface, from the middle out. */
static bool choose(survey *work, const ww_world *world) {
    enum { TRIES = 12 };
    const ww_area_graph *graph = &work->graph;
    size_t count = graph->cells.count, most = 0;
    for (size_t i = 0; i < TRIES && most < count / 4 + 1; i++) {
        uint32_t hub =
            (uint32_t)(1 + (count - 1) * (uint64_t)((TRIES / 2 + i * 5) % TRIES) / TRIES);
        ww_cell top, cell = graph->cells.items[hub];
        if (ww_world_surface(world, cell.x, cell.z, &top, NULL) == WW_OK &&
            ww_landmark_row_number(work->landmarks, top))
            hub = ww_landmark_row_number(work->landmarks, top);
        if (!try_hub(work, hub, &most))
            return false;
    }
    return true;
}

static ww_status fill_column(void *context, size_t index, unsigned worker, ww_error *error) {
    (void)worker;
    survey *work = context;
    size_t landmark = index / 2;
    bool is_way_back = index % 2;
    uint32_t *costs =
        costs_from(work, is_way_back ? &work->graph.in : &work->graph.out, work->chosen[landmark]);
    if (!costs)
        return ww_fail_memory(error);
    for (size_t node = 0; node < work->graph.cells.count; node++) {
        ww_landmark_row *row = &work->landmarks->rows[node];
        (is_way_back ? row->to : row->from)[landmark] =
            (uint16_t)WW_MIN(costs[node] / WW_LANDMARK_UNIT, UINT16_MAX);
    }
    ww_release(work->allocator, costs);
    return WW_OK;
}

static ww_status build_graph(survey *work, const ww_world *world, const ww_buffer *chunks,
                             const ww_world_batch_options *options, ww_error *error) {
    ww_abilities abilities = ww_abilities_defaults();
    const ww_abilities *given = &options->plan.abilities;
    abilities.creative = given->creative;
    abilities.sprint = given->sprint;
    abilities.gap_jumps = given->gap_jumps;
    abilities.all_climbables = given->all_climbables;
    abilities.climbs_trapdoors = given->climbs_trapdoors;
    abilities.climbs_free_vines = given->climbs_free_vines;
    abilities.sprint_swims = given->sprint_swims;
    abilities.crouches = given->crouches;
    abilities.powder_snow = given->powder_snow;
    abilities.exact_jumps = given->exact_jumps;
    abilities.max_damage = given->max_damage;
    abilities.water_bucket = given->water_bucket;
    abilities.speed = given->speed;
    ww_planner *planner;
    WW_TRY(ww_planner_create(world, &planner, error));
    ww_astar *search = &planner->search;
    ww_status status = ww_cost_model_make(&abilities, &search->model, error);
    if (status == WW_OK)
        status = ww_area_graph_build(&work->graph, search, (const ww_chunk_pos *)chunks->bytes,
                                     chunks->size / sizeof(ww_chunk_pos), work->landmarks,
                                     &options->plan.progress, error);
    work->landmarks->pace = search->model.pace;
    work->landmarks->forbidden_flags = search->model.forbidden_flags;
    work->landmarks->sprint_swims = ww_sprint_swims(&abilities);
    work->landmarks->max_damage = abilities.max_damage;
    work->landmarks->water_bucket = abilities.water_bucket;
    ww_planner_destroy(planner);
    return status;
}

static ww_status survey_area(survey *work, const ww_world *world, const ww_buffer *chunks,
                             const ww_world_batch_options *options, ww_error *error) {
    ww_box reach = ww_box_grown(work->landmarks->area, WW_LANDMARK_MARGIN, 0);
    WW_TRY(ww_world_preload(world, &reach, options->threads, &options->plan.progress, error));
    WW_TRY(build_graph(work, world, chunks, options, error));
    size_t count = work->graph.cells.count;
    work->landmarks->rows = ww_allocate_zeroed(work->allocator, count, sizeof(ww_landmark_row));
    if (!work->landmarks->rows || (count > 1 && !choose(work, world)))
        return ww_fail_memory(error);
    size_t columns = count > 1 ? 2 * WW_LANDMARKS : 0;
    return ww_run_tasks(&world->host, ww_worker_count(&world->host, options->threads, columns),
                        columns, fill_column, work, &options->plan.progress, error);
}

/* At every height, and inside the world. */
static ww_box full_height(const ww_box *area) {
    return ww_box_overlap(ww_box_full_height(area ? *area : ww_whole_world), ww_whole_world);
}

static ww_status list_chunks(const ww_world *world, ww_box area, ww_buffer *chunks,
                             ww_error *error) {
    ww_box reach = ww_box_grown(area, WW_LANDMARK_MARGIN, 0);
    return ww_world_list_area(world, &reach, chunks, error);
}

ww_status ww_world_prepare(ww_world *world, const ww_box *area,
                           const ww_world_batch_options *options, ww_error *error) {
    const ww_allocator *allocator = &world->host.allocator;
    WW_TRY(ww_world_batch_options_check(options, error));
    ww_world_batch_options chosen = options ? *options : ww_world_batch_defaults();
    if (ww_box_is_empty(full_height(area)))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the area to prepare is empty");
    ww_edge_table *edge_table = ww_edge_table_of(world);
    survey work = {.allocator = allocator,
                   .landmarks = edge_table ? ww_landmarks_create(allocator) : NULL};
    if (!work.landmarks)
        return ww_fail_memory(error);
    work.landmarks->revision = world->revision;
    work.landmarks->area = full_height(area);
    work.landmarks->is_whole_world = !area;
    ww_buffer chunks = {.allocator = *allocator};
    ww_status status = list_chunks(world, work.landmarks->area, &chunks, error);
    if (status == WW_OK && chunks.size / sizeof(ww_chunk_pos) > WW_MAX_PREPARED_CHUNKS)
        status =
            WW_FAIL(error, WW_TOO_LARGE, "the area has %zu chunks, and at most %d can be prepared",
                    chunks.size / sizeof(ww_chunk_pos), WW_MAX_PREPARED_CHUNKS);
    if (status == WW_OK)
        status = survey_area(&work, world, &chunks, &chosen, error);
    ww_buffer_release(&chunks);
    ww_area_graph_release(allocator, &work.graph);
    if (status != WW_OK) {
        work.landmarks->cache.destroy(&work.landmarks->cache, allocator);
        return status;
    }
    edge_table->preparations++;
    ww_cache_drop(world, &edge_table->landmarks);
    ww_cache_publish(world, &edge_table->landmarks, &work.landmarks->cache);
    return WW_OK;
}

bool ww_world_is_prepared(const ww_world *world, const ww_abilities *abilities) {
    ww_cost_model model;
    return ww_cost_model_make(abilities, &model, NULL) == WW_OK && ww_landmarks_for(world, &model);
}

/* A search grows with the square of its distance, and preparing with the chunks. */
static bool will_repay(const ww_world_query *queries, size_t count, size_t chunks) {
    const double square_blocks_per_chunk = 500000;
    double work = 0;
    for (size_t i = 0; i < count; i++) {
        double dx = (double)queries[i].from.x - queries[i].goal.cell.x,
               dz = (double)queries[i].from.z - queries[i].goal.cell.z;
        work += dx * dx + dz * dz;
    }
    return work > square_blocks_per_chunk * (double)chunks;
}

ww_status ww_world_prepare_for_batch(ww_world *world, const ww_world_query *queries, size_t count,
                                     const ww_world_batch_options *options, ww_prepare_mode mode,
                                     ww_error *error) {
    WW_TRY(ww_world_batch_options_check(options, error));
    ww_world_batch_options chosen = options ? *options : ww_world_batch_defaults();
    const ww_abilities *abilities = &chosen.plan.abilities;
    ww_box area = ww_empty_box;
    for (size_t i = 0; i < count; i++) {
        area = ww_box_around(area, (ww_box){queries[i].from, queries[i].from});
        if (queries[i].goal.kind == WW_GOAL_CELL)
            area = ww_box_around(area, (ww_box){queries[i].goal.cell, queries[i].goal.cell});
    }
    /* In creative the whole sea is within reach, and its graph many times larger. */
    bool is_auto = mode == WW_PREPARE_AUTO;
    if (mode == WW_PREPARE_NEVER || abilities->dig || abilities->place || !count ||
        ww_box_is_empty(full_height(&area)) ||
        (is_auto && (abilities->creative || count < 100 || ww_world_is_prepared(world, abilities))))
        return WW_OK;
    ww_buffer chunks = {.allocator = world->host.allocator};
    ww_status status = list_chunks(world, full_height(&area), &chunks, error);
    size_t chunk_count = chunks.size / sizeof(ww_chunk_pos);
    ww_buffer_release(&chunks);
    if (status != WW_OK || chunk_count > WW_MAX_PREPARED_CHUNKS ||
        (is_auto && !will_repay(queries, count, chunk_count)))
        return status;
    return ww_world_prepare(world, &area, &chosen, error);
}
