#include "fabric-snmpd/link/notice_rows.h"

void notice_rows_add(struct snapshot *snapshot, const struct verdict *verdict, const struct subject *subject,
                     struct notice_place place, int64_t expires_ms)
{
    for (const struct finding *finding = verdict->findings; finding < verdict->findings + verdict->count;
         finding++) {
        struct rows *rows = finding_is_notice(finding) ? snapshot_rows(snapshot, &notice_table) : NULL;
        if (!rows || rows->summary.count == MOST_LISTED_NOTICES)
            continue;
        struct draft row = rows_add(rows, &(uint32_t){(uint32_t)rows->summary.count + 1});
        draft_set_expiry(row, FRESH_DERIVED, expires_ms);
        draft_set(row, NOTICE_KIND, finding->cause);
        draft_set_text(row, NOTICE_SWITCH, place.switch_name ?: "");
        draft_set_text(row, NOTICE_PORT, place.port ?: "");
        struct reason reason = reason_of_finding(finding, subject);
        reason_set_cells(&reason, row, NOTICE_TEXT, NOTICE_TEXT_PARTS);
        draft_set_known(row, NOTICE_SWITCH_GUID, place.switch_guid);
        draft_set_known(row, NOTICE_PORT_NUMBER, place.number);
    }
}
