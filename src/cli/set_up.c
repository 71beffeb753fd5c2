/* Secrets come from the environment. A name from the fabric is only ever put in a comment or a JSON string.
 */
#include "set_up.h"

#include "status_json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

/* snmpd keeps 255 characters of a community. */
enum { LONGEST_COMMUNITY = 255 - CONTEXT_SIZE };

static void print_tuning(void)
{
    puts("\n# Hundreds of switches are polled at once.\n"
         "[snmp] serverRecvBuf 4000000");
}

static int print_v3(void)
{
    static const uint32_t root[] = {FABRIC_ROOT};
    char root_text[MESSAGE_SIZE];
    oid_format(root, COUNT_OF(root), root_text, sizeof root_text);
    printf("# For snmpd.conf. The user \"fabric\" reads the node and every switch, present and future.\n"
           "# If there is no such user yet, put pass phrases in the next line, and take its # away.\n"
           "#createUser fabric SHA-256 \"AUTH_PASS_PHRASE\" AES \"PRIV_PASS_PHRASE\"\n"
           "view fabric included .1.0.8802\n"
           "view fabric included .1.3.6.1.2.1.1\n"
           "view fabric included .1.3.6.1.2.1.2\n"
           "view fabric included .1.3.6.1.2.1.25.1.1\n"
           "view fabric included .1.3.6.1.2.1.31\n"
           "view fabric included %s\n"
           "view fabric included .1.3.6.1.4.1.33049.3.1.1\n"
           "rouser fabric priv -V fabric\n",
           root_text);
    print_tuning();
    return 0;
}

static void print_community(const char *context, const char *community, const char *managers)
{
    for (const char *source = managers; *(source += strspn(source, " ,")); source += strcspn(source, " ,")) {
        int length = (int)strcspn(source, " ,");
        printf("com2sec%s -Cn %s fabric %.*s \"", memchr(source, ':', (size_t)length) ? "6" : "", context,
               length, source);
        for (const char *letter = community; *letter; letter++)
            printf("%s%c", strchr("\"\\'", *letter) ? "\\" : "", *letter);
        printf("@%s\"\n", context);
    }
}

static bool is_printable(const char *text)
{
    while (*text >= ' ' && *text <= '~')
        text++;
    return !*text;
}

static int print_v2c(const struct graph *graph, const struct settings *settings)
{
    const char *community = getenv("FABRIC_COMMUNITY") ?: "", *managers = getenv("FABRIC_MANAGERS") ?: "";
    if (!*community || !is_printable(community) || strlen(community) > LONGEST_COMMUNITY)
        return report_unknown(settings,
                              "set FABRIC_COMMUNITY to a secret of at most %d printable ASCII characters",
                              LONGEST_COMMUNITY);
    if (!managers[strspn(managers, " ,")] || managers[strspn(managers, ALPHANUMERIC " ,.:/-_")])
        return report_unknown(
            settings, "set FABRIC_MANAGERS to the addresses or networks that may poll, such as 10.0.0.0/8");
    puts("# For snmpd.conf. Each switch has its own community: the secret, an @ and the switch's context.\n"
         "# Print this again when a switch is added.\n"
         "group fabric2 v2c fabric\n"
         "view fabricAll included .1\n"
         "access fabric2 sw- v2c noauth prefix fabricAll none none");
    for (const struct graph_switch *sw = graph->switches; sw < graph->switches + graph->switch_count; sw++) {
        printf("# %s.\n", sw->name);
        print_community(context_name_of(sw->guid).text, community, managers);
    }
    print_tuning();
    return 0;
}

/* The switches share the node's address. LibreNMS takes that as long as it is given by name. */
static const char librenms_head[] =
    "#!/bin/sh\n"
    "# Adds every switch to LibreNMS. One that is there already is left alone.\n"
    ": \"${LIBRENMS_URL:?set it to the address of LibreNMS, with http or https}\"\n"
    ": \"${LIBRENMS_TOKEN:?set it to an API token}\"\n"
    ": \"${FABRIC_COMMUNITY:?set it to the secret that --set-up v2c was given}\"\n"
    ": \"${FABRIC_NODE:=$(hostname -f)}\" \"${FABRIC_SNMP_PORT:=161}\"\n"
    "secret=$(sed 's/[\"\\\\]/\\\\&/g' <<END\n$FABRIC_COMMUNITY\nEND\n)\n"
    "status=0\n"
    "add() {\n"
    "    reply=$(curl --silent --show-error --header @/dev/fd/3 --data-binary @- \\\n"
    "        --url \"${LIBRENMS_URL%/}/api/v0/devices\" 3<<HEADERS <<BODY\n"
    "X-Auth-Token: $LIBRENMS_TOKEN\n"
    "Content-Type: application/json\n"
    "HEADERS\n"
    "{\"hostname\": \"$1\", \"display\": \"{{ \\$sysName }}\", \"overwrite_ip\": \"$FABRIC_NODE\",\n"
    " \"port\": \"$FABRIC_SNMP_PORT\", \"snmpver\": \"v2c\", \"community\": \"$secret@$1\"}\n"
    "BODY\n"
    "    )\n"
    "    # The reply to a success quotes the community.\n"
    "    case $reply in\n"
    "    *'has been added'*) echo \"$1: added\" ;;\n"
    "    *'already exists'*) echo \"$1: there already\" ;;\n"
    "    *)\n"
    "        printf '%s: not added: %s\\n' \"$1\" \"$(sed -n 's/.*\"message\": *\"\\([^\"]*\\).*/\\1/p' "
    "<<END\n$reply\nEND\n        )\" >&2\n"
    "        status=1\n"
    "        ;;\n"
    "    esac\n"
    "}\n";

static int print_librenms(const struct graph *graph)
{
    fputs(librenms_head, stdout);
    for (const struct graph_switch *sw = graph->switches; sw < graph->switches + graph->switch_count; sw++)
        printf("%sadd %s # %s.\n", sw->reach == REACH_DEAD ? "# It is dead: " : "",
               context_name_of(sw->guid).text, sw->name);
    puts("exit $status");
    return 0;
}

static bool shares_its_name(const struct graph *graph, const struct graph_switch *sw)
{
    for (const struct graph_switch *other = graph->switches; other < graph->switches + graph->switch_count;
         other++)
        if (other != sw && !strcmp(other->name, sw->name))
            return true;
    return false;
}

/* A dead switch is listed too, so that it is scraped as soon as it returns. */
static int print_prometheus(const struct graph *graph)
{
    putchar('[');
    for (const struct graph_switch *sw = graph->switches; sw < graph->switches + graph->switch_count; sw++) {
        /* Two targets with the same labels would write to the same series. */
        char instance[NODE_TEXT_SIZE + CONTEXT_SIZE + sizeof " ()"];
        if (shares_its_name(graph, sw))
            TEXT_FORMAT(instance, "%s (%s)", sw->name, context_name_of(sw->guid).text);
        else
            TEXT_COPY(instance, sw->name);
        printf("%s\n  {\"targets\": [\"%s\"], \"labels\": {\"instance\": ", sw == graph->switches ? "" : ",",
               context_name_of(sw->guid).text);
        status_json_print_text(instance);
        fputs(", \"fabSwitchName\": ", stdout);
        status_json_print_text(sw->name);
        fputs("}}", stdout);
    }
    puts("\n]");
    return 0;
}

int set_up_print(const struct graph *graph, const struct settings *settings)
{
    if (!strcmp(settings->set_up, "v3"))
        return print_v3();
    if (!strcmp(settings->set_up, "prometheus"))
        return print_prometheus(graph);
    return !strcmp(settings->set_up, "v2c") ? print_v2c(graph, settings) : print_librenms(graph);
}
