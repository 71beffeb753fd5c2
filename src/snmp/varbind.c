#include "varbind.h"

void varbind_widen_name(const struct object_id *name, oid arcs[OID_MAX_LENGTH])
{
    for (size_t i = 0; i < name->length; i++)
        arcs[i] = name->arcs[i];
}

void varbind_get_name(const netsnmp_variable_list *varbind, struct object_id *name)
{
    name->length = MIN(varbind->name_length, OID_MAX_LENGTH);
    /* Arcs of 2^31 and more arrive sign-extended; the cast undoes that. */
    for (size_t i = 0; i < name->length; i++)
        name->arcs[i] = (uint32_t)varbind->name[i];
}

void varbind_set_name(netsnmp_variable_list *varbind, const struct object_id *name)
{
    oid arcs[OID_MAX_LENGTH];
    varbind_widen_name(name, arcs);
    snmp_set_var_objid(varbind, arcs, name->length);
}

static void set_number(netsnmp_variable_list *varbind, u_char type, uint32_t number)
{
    snmp_set_var_typed_value(varbind, type, &(u_long){number}, sizeof(u_long));
}

static void set_oid(netsnmp_variable_list *varbind, const struct value *value)
{
    struct object_id name = {.length = value->size / sizeof(uint32_t)};
    oid arcs[OID_MAX_LENGTH];
    memcpy(name.arcs, value->text, value->size);
    varbind_widen_name(&name, arcs);
    snmp_set_var_typed_value(varbind, ASN_OBJECT_ID, arcs, name.length * sizeof *arcs);
}

void varbind_set_value(netsnmp_variable_list *varbind, const struct value *value, int64_t epoch_ms)
{
    switch (value->column->type) {
    case COLUMN_INTEGER:
        set_number(varbind, ASN_INTEGER, (uint32_t)value->number);
        break;
    case COLUMN_SIGNED:
        snmp_set_var_typed_integer(varbind, ASN_INTEGER, (int32_t)value->number);
        break;
    case COLUMN_GAUGE:
    case COLUMN_AGE:
        set_number(varbind, ASN_GAUGE, (uint32_t)value->number);
        break;
    case COLUMN_COUNTER32:
        set_number(varbind, ASN_COUNTER, (uint32_t)value->number);
        break;
    case COLUMN_OID:
        set_oid(varbind, value);
        break;
    case COLUMN_UPTIME:
    case COLUMN_TIMESTAMP:
        set_number(varbind, ASN_TIMETICKS,
                   value->number ? (uint32_t)(MAX(0, (int64_t)value->number - epoch_ms) / 10) : 0);
        break;
    case COLUMN_COUNTER64: {
        struct counter64 halves = {.high = value->number >> 32, .low = (uint32_t)value->number};
        snmp_set_var_typed_value(varbind, ASN_COUNTER64, &halves, sizeof halves);
        break;
    }
    case COLUMN_TEXT:
    case COLUMN_ADDRESS:
        snmp_set_var_typed_value(varbind, ASN_OCTET_STR, value->text, value->size);
        break;
    }
}
