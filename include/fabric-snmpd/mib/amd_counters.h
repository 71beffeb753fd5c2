/*
 * nicctl's counters: X(column number, end of the descriptor, nicctl's key, kind). A QP's key is a dotted
 * path, and it has a role in place of a kind. Numbers run on from AMD_FIRST_COUNTER without a gap; a new line
 * goes at the end.
 */
#pragma once

/* QPs are ranked by their new errors, then by their new bytes. A gauge is not summed. */
enum qp_role { QP_OTHER, QP_BYTES, QP_ERROR, QP_GAUGE };

// clang-format off
#define AMD_PORT_COUNTERS(X) \
    X( 21, "FramesRxOk",            "frames_rx_ok",               PACKETS) \
    X( 22, "FramesRxAll",           "frames_rx_all",              PACKETS) \
    X( 23, "FramesRxBadFcs",        "frames_rx_bad_fcs",          EVENTS) \
    X( 24, "FramesRxBadAll",        "frames_rx_bad_all",          EVENTS) \
    X( 25, "OctetsRxOk",            "octets_rx_ok",               OCTETS) \
    X( 26, "OctetsRxAll",           "octets_rx_all",              OCTETS) \
    X( 27, "FramesRxUnicast",       "frames_rx_unicast",          PACKETS) \
    X( 28, "FramesRxMulticast",     "frames_rx_multicast",        PACKETS) \
    X( 29, "FramesRxBroadcast",     "frames_rx_broadcast",        PACKETS) \
    X( 30, "FramesRxPause",         "frames_rx_pause",            EVENTS) \
    X( 31, "FramesRxBadLength",     "frames_rx_bad_length",       EVENTS) \
    X( 32, "FramesRxUndersized",    "frames_rx_undersized",       EVENTS) \
    X( 33, "FramesRxOversized",     "frames_rx_oversized",        EVENTS) \
    X( 34, "FramesRxFragments",     "frames_rx_fragments",        EVENTS) \
    X( 35, "FramesRxJabber",        "frames_rx_jabber",           EVENTS) \
    X( 36, "FramesRxPripause",      "frames_rx_pripause",         EVENTS) \
    X( 37, "FramesRxStompedCrc",    "frames_rx_stomped_crc",      EVENTS) \
    X( 38, "FramesRxTooLong",       "frames_rx_too_long",         EVENTS) \
    X( 39, "FramesRxVlanGood",      "frames_rx_vlan_good",        PACKETS) \
    X( 40, "FramesRxDropped",       "frames_rx_dropped",          EVENTS) \
    X( 41, "FramesRxUnder64",       "frames_rx_less_than_64b",    PACKETS) \
    X( 42, "FramesRx64",            "frames_rx_64b",              PACKETS) \
    X( 43, "FramesRx65to127",       "frames_rx_65b_127b",         PACKETS) \
    X( 44, "FramesRx128to255",      "frames_rx_128b_255b",        PACKETS) \
    X( 45, "FramesRx256to511",      "frames_rx_256b_511b",        PACKETS) \
    X( 46, "FramesRx512to1023",     "frames_rx_512b_1023b",       PACKETS) \
    X( 47, "FramesRx1024to1518",    "frames_rx_1024b_1518b",      PACKETS) \
    X( 48, "FramesRx1519to2047",    "frames_rx_1519b_2047b",      PACKETS) \
    X( 49, "FramesRx2048to4095",    "frames_rx_2048b_4095b",      PACKETS) \
    X( 50, "FramesRx4096to8191",    "frames_rx_4096b_8191b",      PACKETS) \
    X( 51, "FramesRx8192to9215",    "frames_rx_8192b_9215b",      PACKETS) \
    X( 52, "FramesRxOther",         "frames_rx_other",            PACKETS) \
    X( 53, "FramesTxOk",            "frames_tx_ok",               PACKETS) \
    X( 54, "FramesTxAll",           "frames_tx_all",              PACKETS) \
    X( 55, "FramesTxBad",           "frames_tx_bad",              EVENTS) \
    X( 56, "OctetsTxOk",            "octets_tx_ok",               OCTETS) \
    X( 57, "OctetsTxAll",           "octets_tx_all",              OCTETS) \
    X( 58, "FramesTxUnicast",       "frames_tx_unicast",          PACKETS) \
    X( 59, "FramesTxMulticast",     "frames_tx_multicast",        PACKETS) \
    X( 60, "FramesTxBroadcast",     "frames_tx_broadcast",        PACKETS) \
    X( 61, "FramesTxPause",         "frames_tx_pause",            EVENTS) \
    X( 62, "FramesTxPripause",      "frames_tx_pripause",         EVENTS) \
    X( 63, "FramesTxVlan",          "frames_tx_vlan",             PACKETS) \
    X( 64, "FramesTxUnder64",       "frames_tx_less_than_64b",    PACKETS) \
    X( 65, "FramesTx64",            "frames_tx_64b",              PACKETS) \
    X( 66, "FramesTx65to127",       "frames_tx_65b_127b",         PACKETS) \
    X( 67, "FramesTx128to255",      "frames_tx_128b_255b",        PACKETS) \
    X( 68, "FramesTx256to511",      "frames_tx_256b_511b",        PACKETS) \
    X( 69, "FramesTx512to1023",     "frames_tx_512b_1023b",       PACKETS) \
    X( 70, "FramesTx1024to1518",    "frames_tx_1024b_1518b",      PACKETS) \
    X( 71, "FramesTx1519to2047",    "frames_tx_1519b_2047b",      PACKETS) \
    X( 72, "FramesTx2048to4095",    "frames_tx_2048b_4095b",      PACKETS) \
    X( 73, "FramesTx4096to8191",    "frames_tx_4096b_8191b",      PACKETS) \
    X( 74, "FramesTx8192to9215",    "frames_tx_8192b_9215b",      PACKETS) \
    X( 75, "FramesTxOther",         "frames_tx_other",            PACKETS) \
    X( 76, "FramesTxPri0",          "frames_tx_pri_0",            PACKETS) \
    X( 77, "FramesTxPri1",          "frames_tx_pri_1",            PACKETS) \
    X( 78, "FramesTxPri2",          "frames_tx_pri_2",            PACKETS) \
    X( 79, "FramesTxPri3",          "frames_tx_pri_3",            PACKETS) \
    X( 80, "FramesTxPri4",          "frames_tx_pri_4",            PACKETS) \
    X( 81, "FramesTxPri5",          "frames_tx_pri_5",            PACKETS) \
    X( 82, "FramesTxPri6",          "frames_tx_pri_6",            PACKETS) \
    X( 83, "FramesTxPri7",          "frames_tx_pri_7",            PACKETS) \
    X( 84, "FramesRxPri0",          "frames_rx_pri_0",            PACKETS) \
    X( 85, "FramesRxPri1",          "frames_rx_pri_1",            PACKETS) \
    X( 86, "FramesRxPri2",          "frames_rx_pri_2",            PACKETS) \
    X( 87, "FramesRxPri3",          "frames_rx_pri_3",            PACKETS) \
    X( 88, "FramesRxPri4",          "frames_rx_pri_4",            PACKETS) \
    X( 89, "FramesRxPri5",          "frames_rx_pri_5",            PACKETS) \
    X( 90, "FramesRxPri6",          "frames_rx_pri_6",            PACKETS) \
    X( 91, "FramesRxPri7",          "frames_rx_pri_7",            PACKETS) \
    X( 92, "TxPripause0Usec",       "tx_pripause_0_1us_count",    EVENTS) \
    X( 93, "TxPripause1Usec",       "tx_pripause_1_1us_count",    EVENTS) \
    X( 94, "TxPripause2Usec",       "tx_pripause_2_1us_count",    EVENTS) \
    X( 95, "TxPripause3Usec",       "tx_pripause_3_1us_count",    EVENTS) \
    X( 96, "TxPripause4Usec",       "tx_pripause_4_1us_count",    EVENTS) \
    X( 97, "TxPripause5Usec",       "tx_pripause_5_1us_count",    EVENTS) \
    X( 98, "TxPripause6Usec",       "tx_pripause_6_1us_count",    EVENTS) \
    X( 99, "TxPripause7Usec",       "tx_pripause_7_1us_count",    EVENTS) \
    X(100, "RxPripause0Usec",       "rx_pripause_0_1us_count",    EVENTS) \
    X(101, "RxPripause1Usec",       "rx_pripause_1_1us_count",    EVENTS) \
    X(102, "RxPripause2Usec",       "rx_pripause_2_1us_count",    EVENTS) \
    X(103, "RxPripause3Usec",       "rx_pripause_3_1us_count",    EVENTS) \
    X(104, "RxPripause4Usec",       "rx_pripause_4_1us_count",    EVENTS) \
    X(105, "RxPripause5Usec",       "rx_pripause_5_1us_count",    EVENTS) \
    X(106, "RxPripause6Usec",       "rx_pripause_6_1us_count",    EVENTS) \
    X(107, "RxPripause7Usec",       "rx_pripause_7_1us_count",    EVENTS) \
    X(108, "RxPauseUsec",           "rx_pause_1us_count",         EVENTS) \
    X(109, "FramesTxTruncated",     "frames_tx_truncated",        EVENTS) \
    X(110, "FecCorrectableWords",   "rsfec_correctable_word",     EVENTS) \
    X(111, "FecUncorrectableWords", "rsfec_uncorrectable_word",   EVENTS) \
    X(112, "FecSymbolErrors",       "rsfec_ch_symbol_err_cnt",    EVENTS)

#define AMD_LIF_COUNTERS(X) \
    X( 21, "RxUnicastBytes",       "rx_unicast_bytes",           OCTETS) \
    X( 22, "RxUnicastPkts",        "rx_unicast_packets",         PACKETS) \
    X( 23, "RxMulticastBytes",     "rx_multicast_bytes",         OCTETS) \
    X( 24, "RxMulticastPkts",      "rx_multicast_packets",       PACKETS) \
    X( 25, "RxBroadcastBytes",     "rx_broadcast_bytes",         OCTETS) \
    X( 26, "RxBroadcastPkts",      "rx_broadcast_packets",       PACKETS) \
    X( 27, "RxUnicastDropBytes",   "rx_unicast_drop_bytes",      EVENTS) \
    X( 28, "RxUnicastDropPkts",    "rx_unicast_drop_packets",    EVENTS) \
    X( 29, "RxMulticastDropBytes", "rx_multicast_drop_bytes",    EVENTS) \
    X( 30, "RxMulticastDropPkts",  "rx_multicast_drop_packets",  EVENTS) \
    X( 31, "RxBroadcastDropBytes", "rx_broadcast_drop_bytes",    EVENTS) \
    X( 32, "RxBroadcastDropPkts",  "rx_broadcast_drop_packets",  EVENTS) \
    X( 33, "RxDmaErrors",          "rx_dma_errors",              EVENTS) \
    X( 34, "TxUnicastBytes",       "tx_unicast_bytes",           OCTETS) \
    X( 35, "TxUnicastPkts",        "tx_unicast_packets",         PACKETS) \
    X( 36, "TxMulticastBytes",     "tx_multicast_bytes",         OCTETS) \
    X( 37, "TxMulticastPkts",      "tx_multicast_packets",       PACKETS) \
    X( 38, "TxBroadcastBytes",     "tx_broadcast_bytes",         OCTETS) \
    X( 39, "TxBroadcastPkts",      "tx_broadcast_packets",       PACKETS) \
    X( 40, "TxUnicastDropBytes",   "tx_unicast_drop_bytes",      EVENTS) \
    X( 41, "TxUnicastDropPkts",    "tx_unicast_drop_packets",    EVENTS) \
    X( 42, "TxMulticastDropBytes", "tx_multicast_drop_bytes",    EVENTS) \
    X( 43, "TxMulticastDropPkts",  "tx_multicast_drop_packets",  EVENTS) \
    X( 44, "TxBroadcastDropBytes", "tx_broadcast_drop_bytes",    EVENTS) \
    X( 45, "TxBroadcastDropPkts",  "tx_broadcast_drop_packets",  EVENTS) \
    X( 46, "TxDmaErrors",          "tx_dma_errors",              EVENTS)

/* "statistcs" is nicctl's spelling. */
#define AMD_QP_VALUES(X) \
    X( 21, "ReqTxBytes",           "send_queue.requester_tx_statistics.num_byte", BYTES) \
    X( 22, "ReqTxPkts",            "send_queue.requester_tx_statistics.num_packet", OTHER) \
    X( 23, "ReqTxSendMsgs",        "send_queue.requester_tx_statistics.num_send_msg", OTHER) \
    X( 24, "ReqTxWriteMsgs",       "send_queue.requester_tx_statistics.num_write_msg", OTHER) \
    X( 25, "ReqTxReadRequests",    "send_queue.requester_tx_statistics.num_read_request_msg", OTHER) \
    X( 26, "ReqTxFetchAdds",       "send_queue.requester_tx_statistics.num_atomic_fna_msg", OTHER) \
    X( 27, "ReqTxCompareSwaps",    "send_queue.requester_tx_statistics.num_atomic_compare_and_swap_msg", OTHER) \
    X( 28, "ReqTxRemoteKeyErrors", "send_queue.requester_tx_statistics.num_send_msgs_invalid_remote_key_error", ERROR) \
    X( 29, "ReqTxSendImmMsgs",     "send_queue.requester_tx_statistics.num_send_imm_msg", OTHER) \
    X( 30, "ReqTxWriteImmMsgs",    "send_queue.requester_tx_statistics.num_write_imm_msg", OTHER) \
    X( 31, "ReqTxMaxPktsPerMsg",   "send_queue.requester_tx_statistics.max_num_of_packets_sent_per_msg", GAUGE) \
    X( 32, "ReqTxLocalRequests",   "send_queue.requester_tx_statistics.num_non_packet_generating_request", OTHER) \
    X( 33, "ReqTxType1Binds",      "send_queue.requester_tx_statistics.type1_bind_memory_window_request", OTHER) \
    X( 34, "ReqTxType2Binds",      "send_queue.requester_tx_statistics.type2_bind_memory_window_request", OTHER) \
    X( 35, "ReqTxFastRegisters",   "send_queue.requester_tx_statistics.phy_mem_region_fast_registration_req", OTHER) \
    X( 36, "ReqTxInvalidates",     "send_queue.requester_tx_statistics.local_invalidate_request", OTHER) \
    X( 37, "ReqTxInlineWqes",      "send_queue.requester_tx_statistics.num_wqe_with_inline_data", OTHER) \
    X( 38, "ReqTxAckTimeouts",     "send_queue.requester_tx_statistics.num_local_ack_timeouts", ERROR) \
    X( 39, "ReqTxRnrTimeouts",     "send_queue.requester_tx_statistics.receiver_not_ready_timeout", ERROR) \
    X( 40, "ReqTxQueueDrains",     "send_queue.requester_tx_statistics.times_send_queue_is_drained", OTHER) \
    X( 41, "ReqTxCnpsSent",        "send_queue.requester_tx_statistics.num_cnp_sent", OTHER) \
    X( 42, "ReqRxBytes",           "send_queue.requester_rx_statistcs.num_byte", BYTES) \
    X( 43, "ReqRxPkts",            "send_queue.requester_rx_statistcs.num_packet", OTHER) \
    X( 44, "ReqRxAcks",            "send_queue.requester_rx_statistcs.num_ack_msg", OTHER) \
    X( 45, "ReqRxAtomicAcks",      "send_queue.requester_rx_statistcs.num_atomic_ack_msg", OTHER) \
    X( 46, "ReqRxReadRespMsgs",    "send_queue.requester_rx_statistcs.num_read_response_msg", OTHER) \
    X( 47, "ReqRxReadRespPkts",    "send_queue.requester_rx_statistcs.num_read_response_packet", OTHER) \
    X( 48, "ReqRxFeedbacks",       "send_queue.requester_rx_statistcs.num_feedback", OTHER) \
    X( 49, "ReqRxMaxPktsPerMsg",   "send_queue.requester_rx_statistcs.max_packets_received_per_msg", GAUGE) \
    X( 50, "ReqRxEcnPkts",         "send_queue.requester_rx_statistcs.num_packets_with_ecn_marking", OTHER) \
    X( 51, "SqDcqcnCurrentBytes",  "send_queue.dcqcn_stats.curr_byte_counter", GAUGE) \
    X( 52, "SqDcqcnByteExpiries",  "send_queue.dcqcn_stats.num_byte_counter_expired", OTHER) \
    X( 53, "SqDcqcnTimerExpiries", "send_queue.dcqcn_stats.num_timer_expired", OTHER) \
    X( 54, "SqDcqcnAlphaExpiries", "send_queue.dcqcn_stats.num_alpha_timer_expired", OTHER) \
    X( 55, "SqDcqcnCnpsReceived",  "send_queue.dcqcn_stats.num_cnp_rcvd", OTHER) \
    X( 56, "SqDcqcnCnpsProcessed", "send_queue.dcqcn_stats.num_cnp_processed", OTHER) \
    X( 57, "RspTxBytes",           "receive_queue.responder_tx_statistics.num_byte", BYTES) \
    X( 58, "RspTxPkts",            "receive_queue.responder_tx_statistics.num_packet", OTHER) \
    X( 59, "RspTxReadRespMsgs",    "receive_queue.responder_tx_statistics.num_read_resp_msg", OTHER) \
    X( 60, "RspTxReadRespPkts",    "receive_queue.responder_tx_statistics.num_read_resp_pkt", OTHER) \
    X( 61, "RspTxAcks",            "receive_queue.responder_tx_statistics.num_ack_msg", OTHER) \
    X( 62, "RspTxAtomicResponses", "receive_queue.responder_tx_statistics.num_atomic_response_msg", OTHER) \
    X( 63, "RspTxMaxPktsPerMsg",   "receive_queue.responder_tx_statistics.max_num_of_pkts_sent_per_msg", GAUGE) \
    X( 64, "RspTxRnrErrors",       "receive_queue.responder_tx_statistics.receiver_not_ready_rnrerror", ERROR) \
    X( 65, "RspTxSequenceErrors",  "receive_queue.responder_tx_statistics.num_sequence_error", ERROR) \
    X( 66, "RspTxRpAdditive",      "receive_queue.responder_tx_statistics.num_dcqcn_rp_additive_increase", OTHER) \
    X( 67, "RspTxRpFastRecovery",  "receive_queue.responder_tx_statistics.num_dcqcn_rp_fast_recovery", OTHER) \
    X( 68, "RspTxRpHyper",         "receive_queue.responder_tx_statistics.num_dcqcn_rp_hyper_increase", OTHER) \
    X( 69, "RspTxRpByteThreshold", "receive_queue.responder_tx_statistics.num_dcqcn_rp_byte_threshold_hit", OTHER) \
    X( 70, "RspTxRpAlphaExpiries", "receive_queue.responder_tx_statistics.num_dcqcn_rp_alpha_timer_expiry_event", OTHER) \
    X( 71, "RspTxRpTimerExpiries", "receive_queue.responder_tx_statistics.num_dcqcn_rp_timer_expiry_event", OTHER) \
    X( 72, "RspTxRpMaxRateHits",   "receive_queue.responder_tx_statistics.num_rp_max_rate_hit", OTHER) \
    X( 73, "RspRxBytes",           "receive_queue.responder_rx_statistics.num_byte", BYTES) \
    X( 74, "RspRxPkts",            "receive_queue.responder_rx_statistics.num_packet", OTHER) \
    X( 75, "RspRxSendMsgs",        "receive_queue.responder_rx_statistics.num_send_msg", OTHER) \
    X( 76, "RspRxWriteMsgs",       "receive_queue.responder_rx_statistics.num_write_msg", OTHER) \
    X( 77, "RspRxReadRequests",    "receive_queue.responder_rx_statistics.num_read_msg", OTHER) \
    X( 78, "RspRxFetchAdds",       "receive_queue.responder_rx_statistics.num_atomic_fetch_and_add_msg", OTHER) \
    X( 79, "RspRxCompareSwaps",    "receive_queue.responder_rx_statistics.num_atomic_compare_and_swap_msg", OTHER) \
    X( 80, "RspRxRemoteKeyErrors", "receive_queue.responder_rx_statistics.num_send_msgs_with_invalid_remote_key_error", ERROR) \
    X( 81, "RspRxSendImmMsgs",     "receive_queue.responder_rx_statistics.num_send_imm_msg", OTHER) \
    X( 82, "RspRxWriteImmMsgs",    "receive_queue.responder_rx_statistics.num_write_imm_msg", OTHER) \
    X( 83, "RspRxAckRequestPkts",  "receive_queue.responder_rx_statistics.num_packets_with_ack_requested", OTHER) \
    X( 84, "RspRxEcnPkts",         "receive_queue.responder_rx_statistics.num_packets_with_ecn_marking", OTHER) \
    X( 85, "RspRxCnpsReceived",    "receive_queue.responder_rx_statistics.num_cnps_received", OTHER) \
    X( 86, "RspRxRecircDrops",     "receive_queue.responder_rx_statistics.max_recirculation_exceeded_packet_drop", ERROR) \
    X( 87, "RspRxInvalidates",     "receive_queue.responder_rx_statistics.num_mem_window_invalidate_msg", OTHER) \
    X( 88, "RspRxDupWriteSends",   "receive_queue.responder_rx_statistics.num_duplicate_pkts_with_write_send_opcode", ERROR) \
    X( 89, "RspRxDupBacktracks",   "receive_queue.responder_rx_statistics.num_duplicate_read_atomic_backtrack_pkt", ERROR) \
    X( 90, "RspRxDupDrops",        "receive_queue.responder_rx_statistics.num_duplicate_read_atomic_drop_pkt", ERROR) \
    X( 91, "RqDcqcnCurrentBytes",  "receive_queue.dcqcn_stats.curr_byte_counter", GAUGE) \
    X( 92, "RqDcqcnByteExpiries",  "receive_queue.dcqcn_stats.num_byte_counter_expired", OTHER) \
    X( 93, "RqDcqcnTimerExpiries", "receive_queue.dcqcn_stats.num_timer_expired", OTHER) \
    X( 94, "RqDcqcnAlphaExpiries", "receive_queue.dcqcn_stats.num_alpha_timer_expired", OTHER) \
    X( 95, "RqDcqcnCnpsReceived",  "receive_queue.dcqcn_stats.num_cnp_rcvd", OTHER) \
    X( 96, "RqDcqcnCnpsProcessed", "receive_queue.dcqcn_stats.num_cnp_processed", OTHER)

#define AMD_ONE_BYTE(...) 0,
enum {
    AMD_FIRST_COUNTER = 21,
    AMD_PORT_COUNTER_COUNT = sizeof((char[]){AMD_PORT_COUNTERS(AMD_ONE_BYTE)}),
    AMD_LIF_COUNTER_COUNT = sizeof((char[]){AMD_LIF_COUNTERS(AMD_ONE_BYTE)}),
    AMD_QP_VALUE_COUNT = sizeof((char[]){AMD_QP_VALUES(AMD_ONE_BYTE)}),
};
#undef AMD_ONE_BYTE
// clang-format on
