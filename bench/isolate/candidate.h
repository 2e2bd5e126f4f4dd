/* A solver from anywhere, and what it says of itself. Opening one runs no foreign code in this
 * process. Once open it is read-only, so threads may share it. */
#pragma once

#include "isolate/conventions.h"
#include "isolate/gppc/indexes.h"
#include "isolate/wire.h"
#include "support/json.h"

typedef enum {
    CANDIDATE_BUILT_IN, /* also `do-nothing`, which finds no route and measures the harness */
    CANDIDATE_PLUGIN,   /* a .c or .so file, or a peer by its name */
    CANDIDATE_PROGRAM,  /* a command that speaks CSES Labyrinth, started for every query */
    CANDIDATE_PROTOCOL, /* a long-lived command that speaks the line protocol */
    CANDIDATE_GPPC,     /* a GPPC classic entry: its folder, or its Entry.cpp */
    CANDIDATE_RELEASE,  /* a built-in solver of another gridbench program */
} candidate_kind;

/* All may be left zero. */
typedef struct {
    bool sanitize;              /* compile with AddressSanitizer and UndefinedBehaviorSanitizer */
    const char *flags;          /* more words for the compiler */
    double bound;               /* overrides what it promises: a ratio, or GB_ANY_ROUTE */
    uint32_t conventions;       /* added to those that a foreign solver declares */
    const char *folder;         /* where a command runs */
    const char *compile_folder; /* where the compiler runs */
    const char *kept_folder; /* where what is compiled stays; if it is there already, nothing is compiled */
} candidate_options;

/* A ratio from 1 up, or "any". */
bool candidate_parse_bound(const char *text, double *bound, gb_error *error);
/* Adds the options that a user gives, as they are typed. */
void candidate_options_to_words(const candidate_options *options, text_list *words);

typedef struct {
    char *name, *representation, *search, *summary; /* never NULL */
    candidate_kind kind;
    uint32_t features, flags, corner_rules; /* as in gb_solver */
    double bound;                           /* 1 when exact; see candidate_bound */
    uint32_t max_side, max_cells;           /* never 0 */
    bool observable;                        /* it may give counters and events */
    bool computes_fields;
    /* Those that it declares, and those of the options. A shallow copy with other bits, given to
     * runner_create, is asked and read by them. */
    uint32_t conventions;
    /* Not built in, a peer or of another release. Only a foreign solver takes the options' conventions,
     * and its `features` include GB_PRICE_RULES whatever it claims: it is simply judged by them. */
    bool is_foreign;
    bool started_per_query; /* so each query costs a millisecond or more */
    bool started_per_world; /* so each world and each edit costs as much */
    bool times_itself;      /* a protocol program that reports each query's time */
    double warm_up_seconds; /* of queries, before a new process of it is timed */
    text_list words;        /* the words that name it on a command line: "--solver", "mine.c" */

    json_t *rules; /* that hold for it alone, such as {"moves": 8}; or NULL */

    /* For one that was built in a copy of a repository. */
    char *tree;            /* that copy, or NULL */
    uint64_t sources_hash; /* of the files and the commands that it was built from; or 0 */
    LIST(int) locks;       /* descriptors that keep the copy in its cache */

    /* How a runner starts it. */
    const gb_solver *built_in;
    char *built_in_name;          /* in this program or in another release */
    char *library;                /* the shared object that a worker loads */
    text_list command;            /* that starts the program or the worker */
    text_list environment;        /* for that command */
    char *folder;                 /* where it runs, or NULL */
    char *build_folder;           /* holds what was compiled, or NULL */
    gppc_indexes *indexes;        /* of a GPPC entry; otherwise NULL */
    uint32_t claimed_price_rules; /* a check varies these, and a program is sent their lines */
    bool takes_edits;             /* if not, it is given the whole world again */
    bool sanitized;
    bool hears_price_rules; /* a program is sent the lines of both, whatever it claims */
    bool has_old_worker;    /* which would not notice GB_PRICE_RULES in a world */
} candidate;

/* Each returns NULL with the cause in `error`, and takes NULL for the default options. */

/* By what a user gave to --solver: a built-in name, a peer, FILE.c, FILE.so, or a GPPC entry. */
candidate *candidate_open(const char *name, const candidate_options *options, gb_error *error);
candidate *candidate_open_program(const char *line, const candidate_options *options, gb_error *error);
candidate *candidate_open_protocol(const char *line, const candidate_options *options, gb_error *error);
candidate *candidate_open_gppc(const char *path, const candidate_options *options, gb_error *error);
candidate *candidate_open_release(const char *program, const char *name, const candidate_options *options,
                                  gb_error *error);
/* Any descriptor in this program. One that is not in the built-in table always runs in process. */
candidate *candidate_from_solver(const gb_solver *solver);
void candidate_close(candidate *solver);

/* Fills in what a solver says of itself. `habits` is NULL from an old worker. */
void candidate_set_description(candidate *solver, const wire_description *about, const wire_habits *habits);
/* Replaces one of a candidate's strings with foreign text, made printable. */
void candidate_set_text(char **field, const char *text, size_t max_size);

typedef LIST(candidate *) candidate_list;
void candidate_list_close(candidate_list *solvers);

/* Adds the names of the peers that were built, sorted. */
void candidate_list_peers(text_list *names);
bool candidate_is_peer(const char *name);
/* A peer's plug-in file, which the caller frees; or NULL if no such peer was built. */
char *peer_path(const char *name);
/* The gridbench that is started as a worker: this program, or the one in $GRIDBENCH_WORKER. */
char *worker_program(void);
/* Judges by the name alone. */
bool candidate_is_plugin_file(const char *path);

/* False with the reason. A plug-in or a program may still decline a world when it is loaded. */
bool candidate_accepts(const candidate *solver, const gb_world *world, gb_task task, gb_error *error);
/* False for a query that its conventions exclude. CSES Labyrinth cannot express start = goal either, or
 * an endpoint on a wall. */
bool candidate_takes_query(const candidate *solver, const gb_world *world, gb_query query);
gb_error candidate_why_not_asked(const candidate *solver, const gb_world *world, gb_query query);
bool candidate_rules_agree(const candidate *one, const candidate *other);
/* The most that its paths may cost in this world, as a multiple of the optimum. */
double candidate_bound(const candidate *solver, const gb_world *world);
