#include "qp_account.h"

#define ROLE(number, name, key, role) [(number)-AMD_FIRST_COUNTER] = QP_##role,
static const uint8_t roles[AMD_QP_VALUE_COUNT] = {AMD_QP_VALUES(ROLE)};

/*
 * A counter that has fallen, but not to zero, shows another QP under the same number. Yet if the bytes have
 * only risen it may just have wrapped, and adding the whole QP again would be a jump.
 */
static bool is_another_qp(const struct qp *qp, const struct qp *before)
{
    bool has_fallen = false, bytes_have_fallen = false, bytes_have_risen = false;
    for (size_t i = 0; i < AMD_QP_VALUE_COUNT; i++) {
        if (roles[i] == QP_GAUGE || !bit_test(qp->present, i))
            continue;
        bool is_lower = qp->values[i] < before->values[i];
        has_fallen |= is_lower && qp->values[i];
        bytes_have_fallen |= roles[i] == QP_BYTES && is_lower;
        bytes_have_risen |= roles[i] == QP_BYTES && qp->values[i] > before->values[i];
    }
    return has_fallen && (bytes_have_fallen || !bytes_have_risen);
}

static uint64_t saturating_add(uint64_t a, uint64_t b)
{
    return a + MIN(b, UINT64_MAX - a);
}

void qp_account(struct qp_lif *lif, struct qp *qp, const struct qp *before, int64_t now_ms)
{
    static const struct qp nothing;
    qp->has_row = before && before->has_row;
    if (!before || is_another_qp(qp, before))
        before = &nothing;
    qp->discontinuity_ms = before == &nothing ? now_ms : before->discontinuity_ms;

    for (size_t i = 0; i < AMD_QP_VALUE_COUNT; i++) {
        uint64_t baseline = before->values[i], value = qp->values[i];
        if (roles[i] == QP_GAUGE)
            continue;
        if (!bit_test(qp->present, i)) {
            qp->values[i] = baseline;
            continue;
        }
        bit_set(lif->seen, i);
        if (value < qp_value(before, i) || (value && bit_test(before->zeroed, i)))
            qp->discontinuity_ms = now_ms;
        if (value == 0 && baseline && before->zero_samples + 1 < READINGS_FOR_PROOF) {
            bit_set(qp->zeroed, i);
            qp->values[i] = baseline;
            qp->zero_samples = (uint16_t)(before->zero_samples + 1);
            continue;
        }
        uint64_t events = value >= baseline ? value - baseline : value;
        lif->totals[i] += events;
        if (roles[i] == QP_ERROR)
            qp->new_errors = saturating_add(qp->new_errors, events);
        if (roles[i] == QP_BYTES)
            qp->new_bytes = saturating_add(qp->new_bytes, events);
    }
}
