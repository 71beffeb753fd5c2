/* Replacing the identities in a capture's text. */
#include "unit.h"

#include "capture/disguise_daemon.h"
#include "capture/disguise_text.h"

#include <stdlib.h>
#include <string.h>

static void expect(const char *text, const char *expected)
{
    struct aliases aliases = {0};
    size_t size = strlen(text);
    char *copy = strdup(text);
    aliases_word(&aliases, "name", "port");
    disguise_text_learn(&aliases, copy, size);
    disguise_text_addresses(&aliases, copy, size);
    char *result = disguise_text_words(&aliases, copy, &size);
    assert_string_equal(result, expected);
    free(result);
    free(copy);
    aliases_free(&aliases);
}

TEST(a_guid_and_a_gid_that_were_made_from_a_mac_address_still_are)
{
    expect("04:90:81:2C:4F:90 0490.812c.4f90 fe80:0000:0000:0000:0690:81ff:fe2c:4f90 0490:8103:002c:4f90",
           "04:90:81:00:00:01 0490.8100.0001 fe80:0000:0000:0000:0690:81ff:fe00:0001 0490:8103:0000:0001");
    expect("0490:812c:4f90:0000:0000:0000:0000:0000 04-90-81-2c-4f-91 0000:0000:0000:0000",
           "0490:8100:0001:0000:0000:0000:0000:0000 04-90-81-00-00-02 0000:0000:0000:0000");
}

TEST(bare_digits_are_an_address_only_in_a_name_or_under_such_a_key)
{
    expect("\"bytes\": \"123456789012\", \"MAC address\":\"123456789012\", enx123456789012, 0000:3b:00.0",
           "\"bytes\": \"123456789012\", \"MAC address\":\"123456000001\", enx123456000001, 0000:3b:00.0");
    expect("\"node_guid\" : \"0x0002c903ab123456\", \"n\": \"0x0002c903ab123456\"",
           "\"node_guid\" : \"0x0002c90001000001\", \"n\": \"0x0002c903ab123456\"");
}

TEST(a_serial_or_a_host_is_replaced_as_a_whole_word_and_never_as_a_key)
{
    expect(
        "port: FPL12 FPL123 {\"port\": 1, \"Serial Number\": \"FPL12\", \"vendor_sn\": \"N/A\", \"port_id\"",
        "name1: SN1 FPL123 {\"port\": 1, \"Serial Number\": \"SN1\", \"vendor_sn\": \"N/A\", \"port_id\"");
}

TEST(a_gid_loses_its_subnet_prefix_or_its_ip_address)
{
    expect("2001:0db8:0001:0002:0690:81ff:fe2c:4f90 fe80:0000:0000:0007:0690:81ff:fe2c:4f90 "
           "0000:0000:0000:0000:0000:ffff:0a4d:03c9",
           "fd00:0000:0000:0001:0690:81ff:fe00:0001 fd00:0000:0000:0002:0690:81ff:fe00:0001 "
           "0000:0000:0000:0000:0000:ffff:0000:0001");
}

TEST(a_host_is_replaced_in_any_case_and_so_are_domains_and_ip_addresses)
{
    expect("PORT, Port.Corp.example. \"a\\nport\" root@port.corp.example:22 PORT.corp.example",
           "name1, domain1. \"a\\nname1\" domain2:22 domain1");
    expect("10.1.2.3:50051, [fd12::7]:1, ::ffff:10.1.2.4, addr:10.1.2.3. fd12:0:0:0:1:2:3:4: refused",
           "ip1:50051, [ip2]:1, ip3, addr:ip1. ip4: refused");
}

TEST(versions_files_times_and_pci_addresses_are_no_hosts)
{
    static const char text[] =
        "\"fw_version\": \"1.2.3.4\", \"a.key\": \"1.117.1-a-63\", version 1.2.3.4, 28.39.1002, "
        "nicctl.log, main.cc:12, std::bad_alloc, 12:30:45, 0000:3b:00.0, e.g. eth0.100";
    expect(text, text);
}

static void expect_statement(const char *text, const char *expected)
{
    struct aliases aliases = {0};
    json_object *result = disguise_daemon_statement(&aliases, text);
    assert_string_equal(json_object_get_string(result), expected);
    json_object_put(result);
    aliases_free(&aliases);
}

TEST(a_far_end_keeps_only_its_port_whatever_its_name_is)
{
    expect_statement("link is down, to leaf1 port 7 (cage 4/1)", "link is down, to name1 port 7 (cage 4/1)");
    expect_statement("link is down, to a port 1; b, to c port 2", "link is down, to name1 port 2");
    expect_statement("link is down, to gpu17 mlx5_0/1", "link is down, to name1 mlx5_0/1");
    expect_statement("link is down, to a name that was cu", "link is down, to name1");
    expect_statement("recabled: leads to 0x0002c90300c0ffee port 1, was sw-0002c90300decade port 2",
                     "recabled: leads to 0x0002c90300000001 port 1, was sw-0002c90300000002 port 2");
    expect_statement("123456789012 packets discarded", "123456789012 packets discarded");
}

TEST(a_text_of_the_memory_that_has_no_rule_is_left_out)
{
    struct aliases aliases = {0};
    json_object *memory =
        json_tokener_parse("{\"machine\":\"id\",\"ports\":[{\"far_guid\":\"leaf1\",\"new\":[\"leaf1\",2]}]}");
    json_object *copy = disguise_daemon_memory(&aliases, memory);
    assert_string_equal(json_object_to_json_string_ext(copy, 0), "{\"ports\":[{\"new\":[2]}]}");
    json_object_put(copy);
    json_object_put(memory);
    aliases_free(&aliases);
}
