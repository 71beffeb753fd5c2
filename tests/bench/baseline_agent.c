/*
 * baseline_agent SOCKET ROWS constant|iterator
 * The subagents that the daemon is compared with. Both serve one Counter64 column at the QP table's OIDs:
 * one makes its answers up with no look-up, the other uses net-snmp's table_iterator helper.
 */
#include "snmp/netsnmp.h"
#include "snmp/session.h"

#include "fabric-snmpd/mib/amd_counters.h"
#include "fabric-snmpd/mib/tables.h"

static const oid table[] = {FAB_AMD_MIB, 6};
static const oid first_cell[] = {FAB_AMD_MIB, 6, 1, AMD_FIRST_COUNTER, 1U << 30, 0};
static const struct counter64 constant = {1, 1};
static oid row_count, *rows;

/* A bulk walk reads a little past its column, so this agent has further columns, as the daemon does. */
static void start_next_column(oid *name)
{
    name[COUNT_OF(first_cell) - 3]++;
    name[COUNT_OF(first_cell) - 1] = 0;
}

static int answer_constant(UNUSED netsnmp_mib_handler *handler,
                           UNUSED netsnmp_handler_registration *registration,
                           UNUSED netsnmp_agent_request_info *info, netsnmp_request_info *request)
{
    for (; request; request = request->next) {
        netsnmp_variable_list *varbind = request->requestvb;
        if (varbind->name_length != COUNT_OF(first_cell))
            snmp_set_var_objid(varbind, first_cell, COUNT_OF(first_cell));
        else if (++varbind->name[COUNT_OF(first_cell) - 1] == row_count)
            start_next_column(varbind->name);
        snmp_set_var_typed_value(varbind, ASN_COUNTER64, &constant, sizeof constant);
    }
    return SNMP_ERR_NOERROR;
}

static netsnmp_variable_list *next_row(void **loop, void **data, netsnmp_variable_list *index,
                                       UNUSED netsnmp_iterator_info *iterator)
{
    oid *row = *loop;
    if (row == rows + row_count)
        return NULL;
    snmp_set_var_typed_integer(index, ASN_INTEGER, 1L << 30);
    snmp_set_var_typed_integer(index->next_variable, ASN_INTEGER, (long)*row);
    *data = row;
    *loop = row + 1;
    return index;
}

static netsnmp_variable_list *first_row(void **loop, void **data, netsnmp_variable_list *index,
                                        netsnmp_iterator_info *iterator)
{
    *loop = rows;
    return next_row(loop, data, index, iterator);
}

static int answer_row(UNUSED netsnmp_mib_handler *handler, UNUSED netsnmp_handler_registration *registration,
                      UNUSED netsnmp_agent_request_info *info, netsnmp_request_info *request)
{
    for (; request; request = request->next)
        if (!request->processed && netsnmp_extract_iterator_context(request))
            snmp_set_var_typed_value(request->requestvb, ASN_COUNTER64, &constant, sizeof constant);
    return SNMP_ERR_NOERROR;
}

static void register_iterator(void)
{
    rows = array_resize(NULL, row_count, sizeof *rows);
    for (oid i = 0; i < row_count; i++)
        rows[i] = i;
    netsnmp_table_registration_info *columns = allocated(calloc(1, sizeof *columns));
    netsnmp_table_helper_add_indexes(columns, ASN_INTEGER, ASN_INTEGER, 0);
    columns->min_column = columns->max_column = AMD_FIRST_COUNTER;
    netsnmp_iterator_info *iterator = allocated(calloc(1, sizeof *iterator));
    iterator->get_first_data_point = first_row;
    iterator->get_next_data_point = next_row;
    iterator->table_reginfo = columns;
    netsnmp_register_table_iterator2(
        netsnmp_create_handler_registration("rows", answer_row, table, COUNT_OF(table), HANDLER_CAN_RONLY),
        iterator);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    row_count = strtoul(argv[2], NULL, 10);
    session_init(argv[1]);
    if (strcmp(argv[3], "iterator") == 0)
        register_iterator();
    else
        netsnmp_register_handler(netsnmp_create_handler_registration("constant", answer_constant, table,
                                                                     COUNT_OF(table), HANDLER_CAN_RONLY));
    session_start();
    for (;;)
        agent_check_and_process(1);
}
