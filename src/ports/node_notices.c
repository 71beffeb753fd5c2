#include "node_notices.h"

#include "node_health.h"

#include "fabric-snmpd/link/notice_rows.h"
#include "fabric-snmpd/store/memory_aside.h"

static const struct {
    const char *collector, *name;
} files[MEMORY_FILES] = {{"ports", "ports.json"}, {"subnet", "subnet.json"}};

static struct run_path path_of(const struct node_notices *notices, size_t file)
{
    return run_dir_path(notices->settings->state_dir, files[file].collector, "json");
}

void node_notices_review(struct node_notices *notices)
{
    for (size_t i = 0; i < MEMORY_FILES; i++)
        notices->copies[i] = memory_aside_find_new(path_of(notices, i).text);
}

static bool lacks_roce(const struct node_notices *notices, size_t position)
{
    return node_find_lack(notices->cards, position, notices->list, notices->settings) == CARD_LACKS_ROCE &&
           !port_memory_has_accepted_card(&notices->list->memory,
                                          notices->cards->functions[position].address);
}

static void add_row(struct snapshot *snapshot, const char *name, struct finding finding, int64_t expires_ms,
                    struct verdict *of_node)
{
    verdict_add(of_node, finding);
    struct verdict verdict;
    verdict_clear(&verdict);
    verdict_add(&verdict, finding);
    notice_rows_add(snapshot, &verdict, &(struct subject){.name = name}, (struct notice_place){.port = name},
                    expires_ms);
}

void node_notices_add_rows(const struct node_notices *notices, struct snapshot *snapshot, struct sampling now,
                           struct verdict *verdict)
{
    for (size_t i = 0; i < notices->cards->count && !settings_is_booting(notices->settings, now.read_ms); i++)
        if (lacks_roce(notices, i))
            add_row(snapshot, notices->cards->functions[i].address,
                    FINDING(CARD_WITHOUT_RDMA, .texts = {notices->cards->functions[i].address}),
                    now.expires_ms, verdict);
    for (size_t i = 0; i < MEMORY_FILES; i++)
        if (notices->copies[i])
            add_row(snapshot, files[i].name,
                    FINDING(MEMORY_SET_ASIDE, .numbers = {notices->copies[i]}, .texts = {files[i].name}),
                    now.expires_ms, verdict);
}

void node_notices_accept(const struct node_notices *notices, const struct port_rules *globs)
{
    for (size_t i = 0; i < notices->cards->count; i++) {
        const char *address = notices->cards->functions[i].address;
        if (port_rules_find(globs, address, address) && lacks_roce(notices, i))
            port_memory_accept_card(&notices->list->memory, address);
    }
    for (size_t i = 0; i < MEMORY_FILES; i++)
        if (port_rules_find(globs, files[i].name, ""))
            memory_aside_accept(path_of(notices, i).text);
}
