// A program that knows only baton-precond. Options are read before any device is needed.
#include <baton/precond.h>

#include <stdio.h>
#include <string.h>

int main(void)
{
    baton_precond *m = NULL;
    const int status = baton_precond_create(&m, &(baton_matrix){0}, "filling=1", NULL);
    printf("baton-precond for %s: %s\n", baton_precond_backend(), baton_last_error());
    return status != BATON_INVALID_INPUT || strstr(baton_last_error(), "'filling'") == NULL;
}
