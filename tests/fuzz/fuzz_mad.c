/* The MAD decoders. The first byte chooses the request and what the PMA offers; the rest is the reply. */
#include "fuzz.h"

#include "mad/codec.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    enum pma_request request = (data[0] & 7) % PMA_REQUEST_COUNT;
    struct pma_memory memory = {
        .capabilities = {true, data[0] & 8, data[0] & 16, data[0] & 32, data[0] & 64}};
    struct pma_query query = {.target = {.port = 1, .is_omni_path = request == PMA_OPA_STATUS},
                              .memory = &memory};
    unsigned status;
    codec_transaction(data + 1, size - 1);
    bool is_good = codec_decode(&query, request, data + 1, size - 1, &status) == REPLY_GOOD;

    require(!is_good || status == 0);
    require(query.sample.link_quality <= 5 && query.port_info.admin_speed_mbps <= 12 * 200000);
    for (enum port_counter counter = 0; counter < PORT_COUNTER_COUNT; counter++) {
        const struct reading *reading = &query.sample.readings[counter];
        require(is_good || !sample_has(&query.sample, counter));
        require(reading->value <= counter_maximum(reading->bits));
    }
    return 0;
}
