/* What any dynamically linked program costs to start. */
int main(void)
{
    return 0;
}
