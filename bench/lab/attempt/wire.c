#include "lab/attempt/wire.h"

#include <string.h>

#include "check/moves.h"
#include "support/random.h"

enum { SMALL_CASE_CELLS = 4096, MAX_COMPLAINT = 400 };

int32_t list_moves(const gb_world *world, gb_cell from, gb_cell to[MAX_NEIGHBORS],
                   double cost[MAX_NEIGHBORS]) {
    gb_state here = {.cell = from, .keys = UINT32_MAX}, next;
    int32_t count = 0;
    for (size_t move = 0; !is_wall(world, from) && move < move_count(world) && count < MAX_NEIGHBORS;
         move++) {
        if (!move_target(world, from, move, &to[count])) continue;
        if (make_move(world, &here, move, to[count], &next) != MOVE_LEGAL) continue;
        cost[count] = move_price(world, 0, move, to[count]);
        count++;
    }
    return count;
}

void wire_ask_queries(const problem *instance, wire_request *request) {
    for (size_t i = 0; i < instance->steps.count; i++) {
        LIST_PUSH(&request->question,
                  (int32_t)gb_index(instance->world, instance->steps.items[i].query.start));
        LIST_PUSH(&request->question,
                  (int32_t)gb_index(instance->world, instance->steps.items[i].query.goal));
    }
    request->answers = instance->steps.count;
}

typedef struct {
    const attempt *trial;
    const wire_request *request;
    const gb_world *world;
    process *driver;
    size_t nodes, asks;
    int32_t *node_of; /* by the index of a cell */
    wire_reply *reply;
    verdict *reached;
    run_error fault; /* set if the process of the case ended without its answers */
} exchange;

static void number_nodes(exchange *talk) {
    int32_t *index_of = talk->reply->index_of = must_allocate(talk->nodes, sizeof *index_of);
    talk->node_of = must_allocate(talk->nodes, sizeof *talk->node_of);
    rng random = rng_create(talk->nodes, 0);
    for (size_t node = 0; node < talk->nodes; node++) {
        size_t other = talk->request->shuffled ? rng_below(&random, node + 1) : node;
        index_of[node] = index_of[other];
        index_of[other] = (int32_t)node;
    }
    for (size_t node = 0; node < talk->nodes; node++) talk->node_of[index_of[node]] = (int32_t)node;
}

/* ---- Sending ------------------------------------------------------------------------------- */

static gb_cell cell_of(const exchange *talk, size_t node) {
    return gb_cell_at(talk->world, (size_t)talk->reply->index_of[node]);
}

static int32_t list_edges(const exchange *talk, size_t node, int32_t to[], double cost[]) {
    gb_cell cells[MAX_NEIGHBORS];
    int32_t count = list_moves(talk->world, cell_of(talk, node), cells, cost);
    for (int32_t k = 0; k < count; k++) to[k] = talk->node_of[gb_index(talk->world, cells[k])];
    return count;
}

static void send_cells(const exchange *talk) {
    char *cells = must_allocate(talk->nodes, 1);
    for (size_t node = 0; node < talk->nodes; node++) {
        uint8_t tile = talk->world->tiles[talk->reply->index_of[node]];
        cells[node] = tile == GB_TILE_WALL && !talk->request->as_edges ? '#' : '.';
        if (gb_is_key(tile)) cells[node] = (char)('a' + tile - GB_TILE_KEY);
        if (gb_is_door(tile)) cells[node] = (char)('A' + tile - GB_TILE_DOOR);
    }
    process_send(talk->driver, cells, talk->nodes);
    free(cells);
}

typedef struct {
    int32_t *first, *to, count;
    double *cost;
} edge_table;

static edge_table tabulate_edges(const exchange *talk) {
    size_t room =
        talk->nodes * (size_t)talk->world->rules.moves + 2 * talk->world->teleporter_count + MAX_NEIGHBORS;
    edge_table edges = {.first = must_allocate(talk->nodes + 1, sizeof(int32_t)),
                        .to = must_allocate(room, sizeof(int32_t)),
                        .cost = must_allocate(room, sizeof(double))};
    for (size_t node = 0; node < talk->nodes; node++) {
        edges.count += list_edges(talk, node, edges.to + edges.count, edges.cost + edges.count);
        edges.first[node + 1] = edges.count;
    }
    return edges;
}

static void send_request(const exchange *talk) {
    const wire_request *request = talk->request;
    const gb_world *world = talk->world;
    bool counted = request->max_asks > 0;
    edge_table edges = request->as_edges && !counted ? tabulate_edges(talk) : (edge_table){.count = -1};
    int32_t header[8] = {world->rows,
                         world->cols,
                         world->rules.moves,
                         talk->trial->problem->as_graph,
                         counted,
                         edges.count,
                         (int32_t)request->question.count};
    process_send(talk->driver, talk->nodes <= SMALL_CASE_CELLS ? "s" : "l", 1);
    process_send(talk->driver, header, sizeof header);
    process_send(talk->driver, &world->least_cost, sizeof world->least_cost);
    send_cells(talk);
    if (edges.count >= 0) {
        process_send(talk->driver, edges.first, (talk->nodes + 1) * sizeof *edges.first);
        process_send(talk->driver, edges.to, (size_t)edges.count * sizeof *edges.to);
        process_send(talk->driver, edges.cost, (size_t)edges.count * sizeof *edges.cost);
    }
    for (size_t i = 0; i < request->question.count; i++)
        process_send(talk->driver, &talk->node_of[request->question.items[i]], sizeof(int32_t));
    free(edges.first);
    free(edges.to);
    free(edges.cost);
}

/* ---- Listening ----------------------------------------------------------------------------- */

static bool refuse_garbled(const exchange *talk) {
    return reject(&talk->reached->found, FINDING_GARBLED, NO_MOVE,
                  "it disturbed the grader's messages, perhaps by writing past the end of an array");
}

static bool serve_ask(exchange *talk, const char *text) {
    long node = strtol(text, NULL, 10);
    size_t query = talk->reply->answer_count, most = talk->request->max_asks;
    if (most == 0 || node < 0 || (size_t)node >= talk->nodes || query >= talk->request->answers)
        return refuse_garbled(talk);
    if (++talk->asks > most)
        return reject(&talk->reached->found, FINDING_TOO_MANY_CALLS, NO_MOVE,
                      "it was stopped after asking for neighbours %zu times, far more than the search needs",
                      most);
    LIST_PUSH(&talk->reply->asked[query], cell_of(talk, (size_t)node));

    int32_t to[MAX_NEIGHBORS];
    double cost[MAX_NEIGHBORS];
    int32_t count = list_edges(talk, (size_t)node, to, cost);
    process_send(talk->driver, &count, sizeof count);
    process_send(talk->driver, to, (size_t)count * sizeof *to);
    process_send(talk->driver, cost, (size_t)count * sizeof *cost);
    return true;
}

static bool take_answer(const exchange *talk, const char *text) {
    if (talk->reply->answer_count == talk->request->answers) return refuse_garbled(talk);
    number_list *numbers = &talk->reply->answers[talk->reply->answer_count++];
    for (char *end = NULL;; text = end) {
        long number = strtol(text, &end, 10);
        if (end == text) return true;
        LIST_PUSH(numbers, (int32_t)fmax(INT32_MIN, fmin((double)number, INT32_MAX)));
    }
}

static bool take_complaint(const exchange *talk, const char *text) {
    text += strspn(text, " ");
    char *shown = text_printable(text, strnlen(text, MAX_COMPLAINT));
    finding_set(&talk->reached->found, FINDING_MISUSE, NO_MOVE, "%s", shown);
    free(shown);
    return false;
}

static run_limits limits_of(const attempt *trial) {
    return (run_limits){trial->seconds, SUBMISSION_MEMORY, SUBMISSION_MAX_PRINTED};
}

static bool take_status(exchange *talk, const char *text) {
    if (talk->reply->answer_count == talk->request->answers) return true;
    process_result ended = {PROCESS_EXITED, .code = (int)strtol(text, NULL, 10)};
    return run_error_from_child(&ended, limits_of(talk->trial), &talk->fault);
}

/* False with neither a finding nor a run error if the driver itself has ended. */
static bool listen_to_end(exchange *talk) {
    bool going = true;
    for (const char *line; going && (line = process_read_line(talk->driver));) {
        switch (line[0]) {
        case '\0': break;
        case '?': going = serve_ask(talk, line + 1); break;
        case '=': going = take_answer(talk, line + 1); break;
        case '!': return take_complaint(talk, line + 1);
        case '.': return take_status(talk, line + 1);
        case '^':
            return run_error_set(
                &talk->fault, RUN_ERROR_STACK_OVERFLOW,
                "its stack overflowed: a recursion that goes too deep, or a huge local array");
        default: return refuse_garbled(talk);
        }
    }
    return false;
}

/* ---- The driver's life --------------------------------------------------------------------- */

static void retire_driver(submission *work, process_result *result) {
    if (work->driver) process_finish(work->driver, 0, result);
    work->driver = NULL;
}

static bool ready_driver(const attempt *trial, run_error *fault) {
    enum { LARGEST_REPLY = 128 << 20 };
    submission *work = trial->work;
    if (trial->watched || fabs(work->driver_max_seconds - trial->max_seconds) > trial->max_seconds / 4)
        retire_driver(work, NULL);
    if (!work->driver) {
        process_spec spec = submission_process(work, trial->seconds, trial->max_seconds);
        work->driver_max_seconds = trial->max_seconds;
        spec.output_limit = LARGEST_REPLY;
        gb_error error;
        work->driver = process_start(&spec, &error);
        if (!work->driver) return run_error_set(fault, RUN_ERROR_NOT_RUN, "%s", error.message);
    }
    return true;
}

/* Stops the driver, keeps what it printed, and records any run error. */
static void finish_case(exchange *talk) {
    verdict *reached = talk->reached;
    process_result result = {0};
    retire_driver(talk->trial->work, &result);
    bool unexplained =
        !reached->answered && !finding_exists(&reached->found) && talk->fault.kind == RUN_ERROR_NONE;
    if (unexplained)
        run_error_from_child(&result, limits_of(talk->trial), &talk->fault);
    else
        run_error_keep_printed(&result, SUBMISSION_MAX_PRINTED, &talk->fault);
    process_result_free(&result);

    if (talk->fault.kind != RUN_ERROR_NONE)
        record_run_error(talk->trial, &talk->fault, reached);
    else if (talk->fault.printed[0])
        reached->printed = text_copy(talk->fault.printed);
    reached->found.step = talk->reply->answer_count < talk->request->answers ? talk->reply->answer_count : 0;
}

bool wire_exchange(const attempt *trial, const wire_request *request, wire_reply *reply, verdict *reached) {
    *reply = (wire_reply){0};
    const gb_world *world = trial->problem->problem.world;
    exchange talk = {trial,          request,           world, .nodes = gb_cell_count(world),
                     .reply = reply, .reached = reached};
    if (ready_driver(trial, &talk.fault)) {
        talk.driver = trial->work->driver;
        number_nodes(&talk);
        send_request(&talk);
        process_allow(talk.driver, trial->seconds);
        reached->answered = listen_to_end(&talk);
        free(talk.node_of);
    }
    if (!reached->answered || trial->watched) finish_case(&talk);
    return reached->answered;
}

void wire_reply_free(wire_reply *reply) {
    for (size_t i = 0; i < MAX_QUERIES; i++) {
        LIST_FREE(&reply->answers[i]);
        LIST_FREE(&reply->asked[i]);
    }
    free(reply->index_of);
}
