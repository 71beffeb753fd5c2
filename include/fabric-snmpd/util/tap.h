/* Whatever reads the hardware tells here what it has read, so that `capture` can record it. */
#pragma once

#include "fabric-snmpd/util/base.h"

/* Each says what its name, its numbers and its answer are. */
enum tap_kind {
    TAP_FILE,   /* a path; the content */
    TAP_LINK,   /* a path; the target */
    TAP_ENTRY,  /* a path that is there */
    TAP_FOLDER, /* a path that was listed; its entries come as TAP_ENTRY */
    TAP_MAD, /* a device; its port, the LID and the queue pair; the request's IB_MAD_BYTES, then the reply */
    TAP_ETHTOOL, /* a netdev; the ioctl's command and its set of strings; the kernel's structure */
    TAP_FEC,     /* a netdev's index in the first number; a struct fec_blocks */
    TAP_MODULE,  /* the same, then the page and the offset; the bytes */
    TAP_DCB,     /* a netdev; a struct dcb_settings */
    TAP_OUTPUT,  /* nicctl's arguments; the next piece of its standard output */
    TAP_EXIT,    /* the same; its exit status, with an error if it had none; its standard error */
};

struct tapped {
    enum tap_kind kind;
    const char *name;
    uint32_t numbers[3];
    int error; /* an errno, or 0 */
    const void *bytes;
    size_t size;
};

/* NULL in the daemon. */
extern void (*tap_listener)(const struct tapped *tapped);

/* The arguments fill a struct tapped, and are evaluated only for a listener. */
#define TAP(...) (tap_listener ? tap_listener(&(struct tapped){.kind = __VA_ARGS__}) : (void)0)
