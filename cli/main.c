#include <stdio.h>

#include "wendway/wendway.h"

int main(void) {
    printf("wendway %s\n", ww_version());
    return 0;
}
