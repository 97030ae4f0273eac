unsigned reverse (unsigned x);

int
main (int argc, char **argv)
{
  return !argv || reverse ((unsigned)argc) != 0x80000000;
}
