#include "fabric-snmpd/device/pcie.h"

#include "fabric-snmpd/device/pci.h"

#include <fnmatch.h>
#include <string.h>

enum { MOST_LANES = 32, MOST_GTS = 1024 };

/* A speed reads "16.0 GT/s PCIe", "8 GT/s" or "Unknown". */
static struct pcie_mode read_mode(const char *address, const char *speed_file, const char *width_file)
{
    struct pci_folder folder = pci_folder(address);
    char text[32];
    double gts;
    uint64_t lanes;
    sysfs_read(folder.text, speed_file, text, sizeof text);
    if (!text_to_decimal(text, &gts) || gts < 1 || gts > MOST_GTS ||
        sysfs_read_u64(folder.text, width_file, &lanes) || !lanes || lanes > MOST_LANES)
        return (struct pcie_mode){0};
    return (struct pcie_mode){(uint32_t)(gts * 1e3), (uint32_t)lanes};
}

/* A bridge that says "Unknown" has answered. */
static struct pcie_mode read_most(struct pcie_path *path, const char *address)
{
    struct pcie_mode most = read_mode(address, "max_link_speed", "max_link_width");
    char speed[32];
    if (!most.mts) {
        sysfs_read(pci_folder(address).text, "max_link_speed", speed, sizeof speed);
        path->is_incomplete |= strncmp(speed, "Unknown", sizeof "Unknown" - 1) != 0;
    }
    return most;
}

/* Only the hypervisor's name gives a guest away on every architecture: in the firmware's tables, or as the
 * maker of a bridge. */
static bool firmware_is_a_hypervisor(void)
{
    char text[2][64];
    sysfs_read("/sys/class/dmi/id", "sys_vendor", text[0], sizeof text[0]);
    sysfs_read("/sys/class/dmi/id", "product_name", text[1], sizeof text[1]);
    for (size_t i = 0; i < COUNT_OF(text); i++)
        if (!fnmatch("*@(QEMU|KVM|VMware|Xen|Virtual|OpenStack|Amazon EC2|Compute Engine|Hypervisor|AHV)*",
                     text[i], FNM_EXTMATCH | FNM_CASEFOLD))
            return true;
    return false;
}

static bool is_made_by_a_hypervisor(const char *address)
{
    enum { VENDOR_QEMU = 0x1b36, VENDOR_VMWARE = 0x15ad };
    uint64_t vendor;
    return !sysfs_read_u64(pci_folder(address).text, "vendor", &vendor) &&
           (vendor == VENDOR_QEMU || vendor == VENDOR_VMWARE);
}

/* Takes the last component off a path. False if it is no PCI address. */
static bool take_address(char *path, char address[PCI_ADDRESS_SIZE])
{
    char *slash = strrchr(path, '/');
    if (!slash)
        return false;
    *slash = '\0';
    return text_to_pci_address(slash + 1, address);
}

/* A function's folder lies in its bridge's. A switch is two bridges with no link between them, so the ends of
 * the links come in pairs. */
void pcie_find(struct pcie_path *path, const char *address)
{
    char target[PATH_MAX], lower[PCI_ADDRESS_SIZE], upper[PCI_ADDRESS_SIZE];
    *path = (struct pcie_path){.is_in_guest = firmware_is_a_hypervisor()};
    sysfs_read_target(SYSFS_PCI, address, target);
    for (bool has_upper = true; has_upper && path->count < MOST_PCIE_LINKS && take_address(target, lower);) {
        struct pcie_link *link = &path->links[path->count++];
        TEXT_COPY(link->address, lower);
        link->own = read_most(path, lower);
        has_upper = take_address(target, upper);
        struct pcie_mode slot = has_upper ? read_most(path, upper) : (struct pcie_mode){0};
        link->best = (struct pcie_mode){MIN(link->own.mts, slot.mts), MIN(link->own.lanes, slot.lanes)};
        path->is_in_guest |= has_upper && is_made_by_a_hypervisor(upper);
    }
}

void pcie_read(struct pcie_path *path)
{
    for (struct pcie_link *link = path->links; link < path->links + path->count; link++) {
        if (!link->own.mts)
            continue;
        struct pcie_mode now = read_mode(link->address, "current_link_speed", "current_link_width");
        link->is_unread = !now.mts;
        link->now = now.mts ? now : link->now;
    }
}

bool pcie_is_read(const struct pcie_path *path)
{
    bool has_any = false;
    for (const struct pcie_link *link = path->links; link < path->links + path->count; link++) {
        if (link->is_unread)
            return false;
        has_any |= link->best.mts != 0;
    }
    return has_any && !path->is_incomplete;
}

/* The functions of one device share its link. */
bool pcie_crosses(const struct pcie_path *path, const struct pcie_link *link)
{
    for (size_t i = 0; i < path->count; i++)
        if (pci_is_same_card(path->links[i].address, link->address))
            return true;
    return false;
}

uint32_t pcie_mbps(struct pcie_mode mode)
{
    enum { FIRST_OF_128B130B = 8000 };
    return mode.lanes * (mode.mts < FIRST_OF_128B130B ? mode.mts * 8 / 10 : mode.mts * 128 / 130);
}

bool pcie_is_below_best(const struct pcie_link *link)
{
    return link->now.mts && (link->now.mts < link->best.mts || link->now.lanes < link->best.lanes);
}

const struct pcie_link *pcie_worst(const struct pcie_path *path)
{
    const struct pcie_link *worst = NULL;
    for (const struct pcie_link *link = path->links; link < path->links + path->count; link++)
        if (link->now.mts &&
            (!worst || (compare_numbers(pcie_is_below_best(link), pcie_is_below_best(worst))
                            ?: compare_numbers(pcie_mbps(worst->now), pcie_mbps(link->now))) > 0))
            worst = link;
    return worst;
}
