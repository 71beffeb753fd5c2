#include "snapshot_format.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static size_t table_count(const struct schema *schema)
{
    size_t count = 0;
    while (count < SNAPSHOT_MAX_TABLES && schema->tables[count])
        count++;
    return count;
}

void snapshot_init(struct snapshot *snapshot, const struct schema *schema, const char *run_dir)
{
    const uint64_t format[] = {SNAPSHOT_FORMAT_VERSION, sizeof(struct snapshot_header), sizeof(struct row)};
    *snapshot = (struct snapshot){
        .schema = schema,
        .path = run_dir_path(run_dir, schema->name, "snapshot"),
        .layout = hash_bytes(hash_text(run_dir_layout_seed(), schema->name), format, sizeof format),
        .report.state = REPORT_STARTING,
    };
    for (size_t i = 0; i < table_count(schema); i++) {
        rows_init(&snapshot->tables[i], schema->tables[i]);
        snapshot->layout = table_layout(snapshot->layout, schema->tables[i]);
    }
}

struct rows *snapshot_rows(struct snapshot *snapshot, const struct table *table)
{
    for (size_t i = 0; i < SNAPSHOT_MAX_TABLES; i++)
        if (snapshot->tables[i].table == table)
            return &snapshot->tables[i];
    return NULL;
}

int snapshot_write(struct snapshot *snapshot)
{
    struct snapshot_header header = {.report = snapshot->report};
    struct iovec parts[1 + SNAPSHOT_MAX_TABLES] = {{&header, sizeof header}};
    size_t count = table_count(snapshot->schema);
    for (size_t i = 0; i < count; i++) {
        struct rows *rows = &snapshot->tables[i];
        rows_seal(rows);
        header.tables[i] = rows->summary;
        parts[1 + i] = (struct iovec){rows->data, rows->summary.count * rows->row_size};
    }
    header.checksum = snapshot_header_checksum(snapshot->layout, &header);
    return run_dir_replace(snapshot->path.text, 0644, parts, 1 + count);
}

void snapshot_clear(struct snapshot *snapshot)
{
    for (size_t i = 0; i < table_count(snapshot->schema); i++)
        rows_clear(&snapshot->tables[i]);
}

bool snapshot_parse(struct snapshot *snapshot, void *bytes, size_t size)
{
    struct snapshot_header header;
    if (size < sizeof header)
        return false;
    memcpy(&header, bytes, sizeof header);
    if (header.checksum != snapshot_header_checksum(snapshot->layout, &header))
        return false;
    size_t count = table_count(snapshot->schema), offsets[SNAPSHOT_MAX_TABLES], end = sizeof header;
    for (size_t i = 0; i < count; i++) {
        if (header.tables[i].count > (size - end) / snapshot->tables[i].row_size)
            return false;
        offsets[i] = end;
        end += header.tables[i].count * snapshot->tables[i].row_size;
    }
    if (end != size)
        return false;

    snapshot->report = header.report;
    snapshot->report.error[MESSAGE_SIZE - 1] = snapshot->report.missing[MESSAGE_SIZE - 1] = '\0';
    for (size_t i = 0; i < count; i++) {
        snapshot->tables[i].summary = header.tables[i];
        snapshot->tables[i].data = (char *)bytes + offsets[i];
        snapshot->tables[i].damaged = false;
    }
    return true;
}

void snapshot_unmap(struct snapshot *snapshot)
{
    if (snapshot->mapping)
        munmap(snapshot->mapping, (size_t)snapshot->mapped.st_size);
    *snapshot = (struct snapshot){.schema = snapshot->schema,
                                  .path = snapshot->path,
                                  .layout = snapshot->layout,
                                  .report.state = REPORT_STARTING};
    for (size_t i = 0; i < table_count(snapshot->schema); i++)
        rows_init(&snapshot->tables[i], snapshot->schema->tables[i]);
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_unchanged(const struct stat *a, const struct stat *b)
{
    return is_same_file(a, b) && a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
           a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

static int map_file(struct snapshot *snapshot, int fd)
{
    struct stat file;
    if (fstat(fd, &file))
        return -errno;
    /* Touching a mapping past the end of its file is fatal. */
    if (is_same_file(&file, &snapshot->mapped) && file.st_size < snapshot->mapped.st_size)
        snapshot_unmap(snapshot);
    size_t size = (size_t)file.st_size;
    void *mapping = size ? mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0) : NULL;
    if (mapping == MAP_FAILED)
        return -errno;
    snapshot->examined = file;
    snapshot->is_refused = !mapping || !snapshot_parse(snapshot, mapping, size);
    if (snapshot->is_refused) {
        if (mapping)
            munmap(mapping, size);
        return -EBADMSG;
    }
    if (snapshot->mapping)
        munmap(snapshot->mapping, (size_t)snapshot->mapped.st_size);
    snapshot->mapping = mapping;
    snapshot->mapped = file;
    return 0;
}

int snapshot_refresh(struct snapshot *snapshot)
{
    struct stat file;
    if (stat(snapshot->path.text, &file))
        return -errno;
    if (is_unchanged(&file, &snapshot->examined))
        return snapshot->is_refused ? -EBADMSG : 0;
    int fd = open(snapshot->path.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return -errno;
    int error = map_file(snapshot, fd);
    close(fd);
    return error;
}
