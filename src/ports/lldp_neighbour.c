#include "lldp_neighbour.h"

#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/hash.h"

#include <string.h>

/* Switches send a frame every 30 s, unless they are told otherwise. */
#define LONGEST_SILENCE_MS (3 * MINUTE_MS)
/* A switch that is starting may give other IDs at first, and a guest may speak before the switch does. This
 * is passed by the third frame. */
#define NEWCOMER_WAIT_MS (50 * SECOND_MS)
/* Nobody moves a cable, and has its link trained again, in less. */
#define QUICKEST_RECABLING_MS (10 * SECOND_MS)
/* One stray frame must not leave a port without a name for the 18 hours that it may claim. */
#define LONGEST_LIFETIME_MS (20 * MINUTE_MS)

void lldp_neighbour_follow_link(struct lldp_neighbour *neighbour, int64_t link_id, bool is_up, int64_t now_ms)
{
    if (link_id != neighbour->link_id) {
        neighbour->is_presumed = lldp_neighbour_is_sure(neighbour);
        neighbour->link_id = link_id;
        neighbour->speaker = 0;
        neighbour->speaker_expires_ms = neighbour->doubted_since_ms = 0;
        /* The first to speak again is not alone for that. */
        neighbour->crowded_until_ms = neighbour->is_crowded ? now_ms + LONGEST_SILENCE_MS : 0;
    }
    neighbour->is_presumed &=
        neighbour->last_up_ms && now_ms - neighbour->last_up_ms <= QUICKEST_RECABLING_MS;
    neighbour->last_up_ms = is_up ? now_ms : neighbour->last_up_ms;
    if (is_up && now_ms >= MAX(neighbour->crowded_until_ms, neighbour->speaker_expires_ms))
        neighbour->is_crowded = false;
    bool is_in_doubt = is_up && !lldp_neighbour_is_confirmed(neighbour);
    neighbour->doubted_since_ms = is_in_doubt ? neighbour->doubted_since_ms ?: now_ms : 0;
    if (is_in_doubt && now_ms - neighbour->doubted_since_ms >= LONGEST_SILENCE_MS)
        neighbour->is_named = false;
}

/* Returns whether the sender is the only one whose last frame is still valid. */
static bool note_speaker(struct lldp_neighbour *neighbour, const struct lldp_frame *frame, int64_t now_ms)
{
    uint64_t speaker = hash_bytes(frame->sender.chassis, &frame->sender.port_id, sizeof speaker);
    bool is_another = speaker != neighbour->speaker;
    if (is_another && !frame->lifetime_s)
        return false;
    if (is_another && now_ms < neighbour->speaker_expires_ms) {
        neighbour->crowded_until_ms = MAX(neighbour->crowded_until_ms, neighbour->speaker_expires_ms);
        neighbour->is_crowded = true;
        neighbour->is_named = false;
    }
    neighbour->speaker = speaker;
    neighbour->speaker_since_ms = is_another ? now_ms : neighbour->speaker_since_ms;
    neighbour->speaker_expires_ms = now_ms + MIN(frame->lifetime_s * SECOND_MS, LONGEST_LIFETIME_MS);
    return frame->lifetime_s && now_ms >= neighbour->crowded_until_ms;
}

/* Some switches give all their ports one ID, or one description. An upgrade may change the type of the ID. */
static bool is_same_port(const struct lldp_sender *a, const struct lldp_sender *b)
{
    return a->chassis == b->chassis && !strcmp(a->port, b->port) &&
           (a->port_id == b->port_id || a->port_id_type != b->port_id_type);
}

bool lldp_neighbour_take(struct lldp_neighbour *neighbour, const struct lldp_frame *frame, int64_t now_ms)
{
    struct lldp_sender *far = &neighbour->far, heard = frame->sender;
    if (!note_speaker(neighbour, frame, now_ms))
        return false;
    /* A switch that is starting may say its factory's name. */
    if (!frame->has_own_name && far->chassis == heard.chassis)
        memcpy(heard.name, far->name, sizeof heard.name);
    /* Each change is written to the disk. */
    bool is_confirmed = lldp_neighbour_is_confirmed(neighbour);
    if (is_confirmed && now_ms < neighbour->next_rename_ms)
        return false;
    bool is_same = is_same_port(far, &heard);
    if (is_confirmed && (!is_same || far->port_id != heard.port_id || far->kind != heard.kind ||
                         strcmp(far->name, heard.name) != 0))
        neighbour->next_rename_ms = now_ms + MINUTE_MS;
    /* No cable moves while its link stays up. */
    bool is_recabled = far->chassis && neighbour->far_link_id != neighbour->link_id && !is_same;
    if (is_recabled && now_ms - neighbour->speaker_since_ms < NEWCOMER_WAIT_MS) {
        neighbour->is_named = false;
        return false;
    }
    neighbour->recablings += is_recabled;
    *far = heard;
    neighbour->far_link_id = neighbour->link_id;
    neighbour->is_named = true;
    neighbour->is_crowded = false;
    return is_recabled;
}

static const struct state_field fields[] = {
    STATE_FIELD("LLDP chassis", struct lldp_neighbour, far.chassis),
    STATE_FIELD("LLDP port ID", struct lldp_neighbour, far.port_id),
    STATE_FIELD("LLDP port ID's type", struct lldp_neighbour, far.port_id_type),
    STATE_FIELD("LLDP kind", struct lldp_neighbour, far.kind),
    STATE_FIELD("LLDP name", struct lldp_neighbour, far.name),
    STATE_FIELD("LLDP port", struct lldp_neighbour, far.port),
    STATE_FIELD("LLDP is named", struct lldp_neighbour, is_named),
    STATE_FIELD("LLDP was heard on", struct lldp_neighbour, far_link_id),
    STATE_FIELD("LLDP link", struct lldp_neighbour, link_id),
    STATE_FIELD("LLDP is crowded", struct lldp_neighbour, is_crowded),
    STATE_FIELD("LLDP is crowded until", struct lldp_neighbour, crowded_until_ms),
    {0},
};

void lldp_neighbour_save(const struct lldp_neighbour *neighbour, struct state_writer *writer)
{
    if (neighbour->far.chassis)
        state_put_fields(writer, fields, neighbour);
}

void lldp_neighbour_restore(struct lldp_neighbour *neighbour, struct state_record *record)
{
    state_get_fields(record, fields, neighbour);
    neighbour->far.kind = neighbour->far.kind <= NODE_ROUTER ? neighbour->far.kind : NODE_NONE;
}
