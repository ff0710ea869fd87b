! Calls every procedure of the installed Fortran module, and gives it bad arguments.
program outside
    use, intrinsic :: iso_c_binding, only: c_associated
    use, intrinsic :: iso_fortran_env, only: int64, real32, real64
    use baton
    implicit none
    ! A = [4 1; 2 3], whose factors are exact, so an apply to A x gives x.
    integer, parameter :: starts(3) = [1, 3, 5], columns(4) = [1, 2, 1, 2]
    integer(int64), parameter :: wide_starts(3) = starts, wide_columns(4) = columns
    real(real64), parameter :: a(4) = [4, 1, 2, 3], x(2) = [1, 2], b(2) = [6, 8], at_x(2) = [8, 7]
    complex(real64), parameter :: i = (0, 1)
    type(baton_precond) :: m

    call check_types()
    call check_layouts()
    call check_refusals()
    print '(a)', "the Fortran module solves, and refuses bad arguments"

contains

    subroutine expect(holds, what)
        logical, intent(in) :: holds
        character(*), intent(in) :: what
        if (.not. holds) error stop "wrong: "//what
    end subroutine

    subroutine expect_failure(stat, wanted, cause)
        integer, intent(in) :: stat, wanted
        character(*), intent(in) :: cause
        call expect(stat == wanted .and. index(m%last_error(), cause) > 0, &
                    "'"//m%last_error()//"' for '"//cause//"'")
    end subroutine

    subroutine check_types()
        real(real64) :: d(2)
        real(real32) :: s(2)
        complex(real64) :: z(2)
        complex(real32) :: c(2)
        integer :: bits
        do bits = 32, 64, 32
            if (bits == 32) call m%create(starts, columns, 2*a)
            if (bits == 64) call m%create(wide_starts, wide_columns, 2*a)
            call m%update(a)
            call m%apply(b, d)
            call expect(all(abs(d - x) < 1e-14), "double")

            if (bits == 32) call m%create(starts, columns, real(2*a, real32))
            if (bits == 64) call m%create(wide_starts, wide_columns, real(2*a, real32))
            call m%update(real(a, real32))
            call m%apply(real(b, real32), s)
            call expect(all(abs(s - x) < 1e-5), "float")

            if (bits == 32) call m%create(starts, columns, 2*i*a)
            if (bits == 64) call m%create(wide_starts, wide_columns, 2*i*a)
            call m%update(i*a)
            call m%apply(-i*at_x, z, trans="C")
            call expect(all(abs(z - x) < 1e-14), "double complex")

            if (bits == 32) call m%create(starts, columns, cmplx(2*i*a, kind=real32))
            if (bits == 64) call m%create(wide_starts, wide_columns, cmplx(2*i*a, kind=real32))
            call m%update(cmplx(i*a, kind=real32))
            call m%apply(cmplx(i*at_x, kind=real32), c, trans="t")
            call expect(all(abs(c - x) < 1e-5), "float complex")
        end do
    end subroutine

    subroutine check_layouts()
        real(real64) :: r(2, 2), z(2, 2), blocks(2, 2, 1)
        call m%create(starts, columns, a, "ordering=rcm   ", by_columns=.true.)
        call expect(index(m%summary(), "ordering rcm") > 0, "the summary")
        r(1, :) = at_x
        call m%apply(r(1, :), z(2, :))
        call expect(all(abs(z(2, :) - x) < 1e-14), "CSC, and strided vectors")

        blocks(1, :, 1) = a(1:2)
        blocks(2, :, 1) = a(3:4)
        call m%create([1, 2], [1], blocks, block_size=2)
        r = reshape([b, 2*b], [2, 2])
        call m%apply(r, z)
        call expect(all(abs(z - reshape([x, 2*x], [2, 2])) < 1e-14), "blocks, and two vectors")
    end subroutine

    subroutine check_refusals()
        real(real64) :: z(2), longer(3), several(2, 1)
        real(real32) :: s(2)
        integer :: stat
        call m%create(starts(:0), columns, a, stat=stat)
        call expect_failure(stat, BATON_INVALID_INPUT, "row_starts is empty")
        call m%create(starts, columns(:3), a, stat=stat)
        call expect_failure(stat, BATON_INVALID_INPUT, "columns is shorter")
        call m%create(starts, columns, a, block_size=2, stat=stat)
        call expect_failure(stat, BATON_INVALID_INPUT, "values is shorter")
        call m%create(starts, columns, a, block_size=0, stat=stat)
        call expect_failure(stat, BATON_INVALID_INPUT, "block_size is not positive")
        call m%create(starts, [1, 2, 0, 2], a, stat=stat)
        call expect_failure(stat, BATON_INVALID_INPUT, "row 2 has an index out of range")
        call m%create(starts, columns, -a, "kind=ic shift=0", stat=stat)
        call expect_failure(stat, BATON_BREAKDOWN, "row 1")
        call m%apply(b, z, stat=stat)
        call expect_failure(stat, BATON_INVALID_INPUT, "has not been created")

        call m%create(starts, columns, a, stat=stat)
        call expect(stat == BATON_SUCCESS .and. c_associated(m%c_object()), "success")
        call m%apply(real(b, real32), s, stat=stat)
        call expect_failure(stat, BATON_INVALID_INPUT, "type differs")
        call m%apply(b, longer, stat=stat)
        call expect_failure(stat, BATON_INVALID_INPUT, "one shape")
        call m%apply(b, several, stat=stat)
        call expect_failure(stat, BATON_INVALID_INPUT, "rank")
        call m%apply(b, z, "X", stat=stat)
        call expect_failure(stat, BATON_INVALID_INPUT, "trans")
        call m%update(a(:3), stat=stat)
        call expect_failure(stat, BATON_INVALID_INPUT, "values is shorter")
        call m%destroy()
        call m%destroy()
        call expect(len(m%summary()) == 0, "the summary after destroy")
    end subroutine
end program
