#include "cluster.h"

struct cluster cluster;

void cluster_name_card(unsigned host, unsigned rail, bool is_named)
{
    TEXT_FORMAT(cluster.rails[host][rail]->peer->node->description,
                is_named ? "gpu%u mlx5_%u" : "MT4123 ConnectX6 Mellanox Technologies", host, rail);
}

static struct model_node *add_switch(const char *role, unsigned number)
{
    char name[32];
    TEXT_FORMAT(name, "%s%u", role, number);
    return model_add_switch(name, CLUSTER_HOSTS + CLUSTER_UPLINKS + 2);
}

void cluster_build(bool has_wide_errors)
{
    model_reset();
    model.has_wide_errors = has_wide_errors;
    struct model_node *watcher = model_add_host("admin mlx5_0");
    for (unsigned spine = 0; spine < CLUSTER_SPINES; spine++)
        cluster.spines[spine] = add_switch("spine", spine);
    for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++) {
        struct model_node *leaf = cluster.leaves[rail] = add_switch("leaf", rail);
        for (unsigned host = 0; host < CLUSTER_HOSTS; host++) {
            cluster.rails[host][rail] = model_connect(leaf, model_add_host(""));
            cluster_name_card(host, rail, true);
        }
        for (unsigned uplink = 0; uplink < CLUSTER_UPLINKS; uplink++)
            cluster.uplinks[rail][uplink] = model_connect(leaf, cluster.spines[uplink / 2]);
    }
    model_connect(cluster.leaves[0], watcher);
    model_connect(cluster.leaves[0], model.master = cluster.managers[0] = model_add_host("manager0 mlx5_0"));
    model_connect(cluster.leaves[1], cluster.managers[1] = model_add_host("manager1 mlx5_0"));
    model_route();
    watching_reset();
    watching_keep_memory();
}

void cluster_carry_traffic(bool has_job)
{
    FOR_EACH_CABLED_PORT (port) {
        port->counters[MODEL_PACKETS_IN] += port->state == MODEL_ACTIVE ? has_job ? 100000 : 10 : 0;
        port->counters[MODEL_WORDS_IN] += port->state == MODEL_ACTIVE ? has_job ? 100000000 : 720 : 0;
    }
}
