#include "fabric-snmpd/device/pci.h"

#include "fabric-snmpd/drivers/drivers.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"

#include <string.h>

struct pci_folder pci_folder(const char *address)
{
    struct pci_folder folder;
    TEXT_FORMAT(folder.text, SYSFS_PCI "/%s", *address ? address : "none");
    return folder;
}

bool pci_is_same_card(const char *address, const char *other)
{
    return *address && !strncmp(address, other, strcspn(address, ".") + 1);
}

static uint64_t read_number(const char *folder, const char *file)
{
    uint64_t number;
    return sysfs_read_u64(folder, file, &number) ? 0 : number;
}

unsigned pci_function_number(const char *address)
{
    const char *dot = strchr(address, '.');
    return dot ? (unsigned)(dot[1] - '0') % PCI_FUNCTIONS : 0;
}

void pci_sibling(const char *address, unsigned function, char sibling[PCI_ADDRESS_SIZE])
{
    text_format(sibling, PCI_ADDRESS_SIZE, "%.*s.%u", (int)strcspn(address, "."), address, function);
}

uint32_t pci_vf_limit(const char *address)
{
    return (uint16_t)read_number(pci_folder(address).text, "sriov_totalvfs");
}

static bool has_vf_id(const struct driver *driver, uint64_t id)
{
    for (const uint16_t *vf = driver->vf_ids; vf && *vf; vf++)
        if (*vf == id)
            return true;
    return false;
}

uint64_t pci_read_model(const char *folder)
{
    static const char *const files[] = {"vendor", "device", "subsystem_vendor", "subsystem_device"};
    uint64_t model = 0, id;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (sysfs_read_u64(folder, files[i], &id))
            return 0;
        model = model << 16 | (uint16_t)id;
    }
    return model;
}

bool pci_is_vf(const char *folder, const char *driver_name)
{
    const struct driver *own = driver_find(driver_name, 0);
    uint64_t vendor = *driver_name ? own->pci_vendor : read_number(folder, "vendor");
    uint64_t id = read_number(folder, "device");
    for (const struct driver *const *driver = drivers; *driver; driver++)
        if ((*driver)->pci_vendor == vendor && has_vf_id(*driver, id))
            return true;
    return own->drives_only_vfs || sysfs_exists(folder, "physfn");
}

static struct card {
    char address[PCI_ADDRESS_SIZE];
    bool is_bridge;
    struct vpd vpd;
} * known_cards;
static size_t known_count, known_capacity;

static void read_vpd(struct card *card)
{
    uint8_t bytes[MOST_VPD_BYTES];
    ssize_t size = sysfs_read_bytes(pci_folder(card->address).text, "vpd", bytes, sizeof bytes);
    if (size <= 0)
        return;
    card->is_bridge = vpd_has_bridge_sign(bytes, (size_t)size);
    if (!*card->vpd.model && !*card->vpd.serial)
        card->vpd = vpd_decode(bytes, (size_t)size);
}

/* Only some of a bridge's functions have the sign. */
static const struct card *card_at(const char *address)
{
    static const struct card none;
    for (size_t i = 0; i < known_count; i++)
        if (pci_is_same_card(known_cards[i].address, address))
            return &known_cards[i];
    if (!*address)
        return &none;
    known_cards = array_grow(known_cards, known_count, &known_capacity, sizeof *known_cards);
    struct card *card = &known_cards[known_count++];
    *card = none;
    for (unsigned function = 0; function < PCI_FUNCTIONS && !card->is_bridge; function++) {
        pci_sibling(address, function, card->address);
        read_vpd(card);
    }
    return card;
}

struct vpd pci_vpd(const char *address)
{
    return card_at(address)->vpd;
}

bool pci_is_nvswitch_bridge(const char *address)
{
    return card_at(address)->is_bridge;
}

void pci_forget_vpd(const char *address)
{
    for (size_t i = known_count; i-- > 0;)
        if (pci_is_same_card(known_cards[i].address, address))
            known_cards[i] = known_cards[--known_count];
}

/* sysfs hides a device of another namespace, but not the folder that holds it. An unloaded driver leaves no
 * folder. */
enum pci_use pci_use(const char *address)
{
    struct pci_folder folder = pci_folder(address);
    char driver[32];
    sysfs_read_link(folder.text, "driver", driver, sizeof driver);
    if (strstr(driver, "vfio"))
        return PCI_IN_GUEST;
    if (!sysfs_exists(folder.text, "infiniband"))
        return PCI_UNUSED;
    struct listing devices;
    sysfs_list(folder.text, "infiniband", &devices);
    enum pci_use use = devices.count ? PCI_HERE : PCI_IN_CONTAINER;
    sysfs_list_free(&devices);
    return use;
}

bool pci_has_driver(const char *address)
{
    char driver[32];
    sysfs_read_link(pci_folder(address).text, "driver", driver, sizeof driver);
    return *driver;
}

void pci_cards_refresh(struct pci_cards *cards)
{
    enum {
        CLASS_ETHERNET = 0x0200,
        CLASS_INFINIBAND = 0x0207,
        CLASS_FABRIC = 0x0208,
        CLASS_INFINIBAND_BUS = 0x0c06
    };
    struct listing functions;
    sysfs_list(SYSFS_PCI, ".", &functions);
    uint64_t signature = 1;
    for (size_t i = 0; i < functions.count; i++)
        signature = hash_text(signature + functions.entries[i]->d_ino, functions.entries[i]->d_name);
    if (signature != cards->signature)
        cards->count = 0;
    for (size_t i = 0; i < functions.count && signature != cards->signature; i++) {
        const char *address = functions.entries[i]->d_name;
        struct pci_folder folder = pci_folder(address);
        uint64_t kind = read_number(folder.text, "class") >> 8;
        if ((kind != CLASS_ETHERNET && kind != CLASS_INFINIBAND && kind != CLASS_FABRIC &&
             kind != CLASS_INFINIBAND_BUS) ||
            pci_is_vf(folder.text, ""))
            continue;
        struct pci_function function = {.is_ethernet = kind == CLASS_ETHERNET};
        TEXT_COPY(function.address, address);
        if (function.is_ethernet)
            function.id =
                (uint32_t)(read_number(folder.text, "vendor") << 16 | read_number(folder.text, "device"));
        cards->functions = array_resize(cards->functions, cards->count + 1, sizeof *cards->functions);
        cards->functions[cards->count++] = function;
    }
    cards->signature = signature;
    sysfs_list_free(&functions);
}
