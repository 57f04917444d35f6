/* A first, cheap look at each day: which series are there, how often they were scraped, and whether
 * they are of several clusters. It decides what is asked afterwards. */
#ifndef HISTORY_SURVEY_H
#define HISTORY_SURVEY_H

#include "history/intake.h"

struct metric_sighting {
    double series_hours;
    double most_samples;   /* of one series in SURVEY_SECONDS */
    double steady_samples; /* the most that came more than once, and so not from a series' end */
};

struct day {
    struct period asked;               /* as a window's */
    struct metric_sighting *sightings; /* in step with past_metrics */
};

/* One value of a label that tells clusters apart; empty for the series that lack it. */
struct origin {
    struct str label, value;
    bool has_nodes, has_our_node;
};

struct survey {
    struct arena *arena;
    const struct cluster *cluster;
    struct gpu_resources resources;
    VEC(struct day) days; /* the oldest first */
    VEC(struct origin) origins;
    str_list namespaces; /* of requests for GPUs, until there are too many to name */
};

struct survey survey_open(struct arena *arena, const struct cluster *cluster, struct period period);
void survey_free(struct survey *survey);

bool metric_is_surveyed(const struct past_metric *metric);

/* These take a series of the answer to survey_query, and to nodes_query. */
void survey_add(struct survey *survey, const struct day *day, const struct past_metric *metric,
                pair_list labels, word_list words);
void survey_add_node(struct survey *survey, const struct past_metric *metric, struct str label,
                     pair_list labels);

bool day_has(const struct day *day, const struct past_metric *metric);
bool day_has_fact(const struct day *day, enum past_fact fact);
bool day_is_heavy(const struct day *day); /* so it is better asked for in parts */

/* How often the source was scraped that day. If the day has too little of it, earlier ones tell. */
int64_t survey_scrape_ms(const struct survey *survey, const struct day *day, const char *source);

/* A matcher for all of them, or empty if that would be too long. */
struct str survey_namespaces(const struct survey *survey, struct arena *arena);

/* The fine one, unless that would cost the server too much. */
int64_t survey_step_seconds(const struct survey *survey);

/* One that has several values and that no matcher of the scope names, or empty. */
struct str survey_cluster_label(const struct survey *survey, str_list scope);

/* Adds a matcher for the one value of that label which has a node of the cluster. */
MUST_CHECK bool survey_choose_cluster(const struct survey *survey, struct str label,
                                      str_list *scope, struct err *err);

#endif
