/* opapmaquery opens a verbs device only to wait for its events. This gives it one that has none. */
#include <infiniband/verbs.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#undef ibv_get_device_list

struct ibv_device **ibv_get_device_list(int *count)
{
    static struct ibv_device device = {.name = "hfi1_0"};
    static struct ibv_device *devices[] = {&device, NULL};
    if (count)
        *count = 1;
    return devices;
}

void ibv_free_device_list(struct ibv_device **list)
{
    (void)list;
}

struct ibv_context *ibv_open_device(struct ibv_device *device)
{
    static struct ibv_context context;
    context.device = device;
    context.async_fd = eventfd(0, 0);
    return &context;
}

int ibv_close_device(struct ibv_context *context)
{
    return close(context->async_fd);
}
