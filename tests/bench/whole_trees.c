/* whole_trees FILE...: json-c parsing each file as one tree, which is what the QP collector is compared with.
 */
#include <json.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        json_object *tree = json_object_from_file(argv[i]);
        if (!tree)
            return 1;
        json_object_put(tree);
    }
    return 0;
}
