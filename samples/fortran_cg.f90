! Conjugate gradients with incomplete Cholesky, for Poisson's equation on a square. The vectors are
! on the host, so this needs the cpu back end.
program fortran_cg
    use, intrinsic :: iso_fortran_env, only: real64
    use baton
    implicit none
    integer, parameter :: side = 40, n = side*side
    integer :: row_starts(n + 1), columns(5*n), iteration
    real(real64) :: values(5*n), x(n), r(n), z(n), p(n), q(n), rho, last_rho, alpha
    type(baton_precond) :: m

    if (baton_backend() /= "cpu") error stop "this sample needs the cpu back end"
    call assemble()
    call m%create(row_starts, columns, values, "kind=ic fill=1")
    print '(a)', m%summary()

    x = 0
    r = times_a(spread(1.0_real64, 1, n))
    p = 0
    rho = 1
    do iteration = 1, 50
        call m%apply(r, z)
        last_rho = rho
        rho = dot_product(r, z)
        p = z + rho/last_rho*p
        q = times_a(p)
        alpha = rho/dot_product(p, q)
        x = x + alpha*p
        r = r - alpha*q
        if (norm2(r) < 1e-9_real64) exit
    end do
    call m%destroy()

    print '(i0, a, es8.1)', iteration, " iterations, largest error", maxval(abs(x - 1))
    if (.not. all(abs(x - 1) < 1e-8_real64)) error stop "no convergence"

contains

    subroutine assemble()
        integer :: row, next, neighbours(5)
        logical :: inside(5)
        row_starts(1) = 1
        do row = 1, n
            neighbours = row + [-side, -1, 0, 1, side]
            inside = [row > side, mod(row, side) /= 1, .true., mod(row, side) /= 0, row <= n - side]
            next = row_starts(row) + count(inside)
            columns(row_starts(row):next - 1) = pack(neighbours, inside)
            values(row_starts(row):next - 1) = pack([-1, -1, 4, -1, -1], inside)
            row_starts(row + 1) = next
        end do
    end subroutine

    function times_a(v) result(w)
        real(real64), intent(in) :: v(n)
        real(real64) :: w(n)
        integer :: row, first, last
        do row = 1, n
            first = row_starts(row)
            last = row_starts(row + 1) - 1
            w(row) = dot_product(values(first:last), v(columns(first:last)))
        end do
    end function
end program
