struct Nd{Ba:Oc,Va:array<Wj>}

@group(0)@binding(0)var<storage,read> U:Nd;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let X=Af(C.Ca);let D=X.Ab.Ks;let E=Mm(C.Ca,X,C.Wa,C.Kf);let F=A.x*256u+B;let G=Ye(E)- 1u - F;if Sd()|(F >= min(min(D.Ty,X.Ab.Cq),Ye(E)))| !Et(X,G){return;}let Y=Mg(E,G);if Y < U.Ba.Ua{let H=JA(C.Cd,C.Qi,Uo(C.Cd,Y));let I=Uw(D,F);let J=atomicAdd(&Aa[H+0u],I.x);atomicAdd(&Aa[H+0u+1u],I.y+u32(J+I.x < J));atomicMax(&Aa[H+2u],F);atomicAdd(&Aa[H+3u],1u);}}































const Wr=-16777216i;

struct W{Ya:u32,Hb:i32,Sc:u32}

struct BE{Kf:u32,Su:u32,S:u32,On:u32}

struct Eo{S:u32,On:u32}

struct Oc{Va:u32,Ua:u32,Ib:u32,Sb:u32,Sj:BE,Ra:Eo}

struct Bg{Pd:u32,Gx:u32,Ex:u32,If:u32,Gn:u32,FB:u32,Fv:u32,Yz:u32}

struct Wj{Da:u32,Ca:u32,Wa:u32,Kf:u32,Th:u32,Cd:Bg,Sn:u32,Qi:u32,Tu:u32}













struct Bo{Bc:u32,V:u32,mu:u32,Ic:u32,Kx:u32}

struct Ll{Sn:u32,V:u32,Lf:u32,Ga:u32,Pu:u32,Ou:u32,If:u32,Ki:u32,Lh:vec2<u32>}

struct Yn{Nn:u32,Kd:u32}

struct Uc{Te:u32,Eg:u32,Mi:u32}

struct Pb{S:u32,P:u32}

struct Fe{S:u32,P:u32,Np:u32,Qt:u32}

struct Ol{OJ:W,MJ:u32,Xo:W,YA:u32}

struct Xn{Xa:W,Ty:u32,SI:u32}

struct Cc{St:u32,Zz:u32,OK:u32,Pj:Pb,XB:Fe,Cs:Fe,Zl:Pb,Bq:Ol,Cq:u32,Ot:u32,Ns:u32,ZI:u32,IK:u32,Vt:u32,Po:u32,IF:u32,Dx:u32,Mt:u32,Ks:Xn,CC:Pb,Ej:Pb,ZK:u32,Rk:Fe,Mv:Pb,QG:u32,JC:u32,TA:Pb,EK:u32,SA:u32,YI:u32,Sq:Fe,Mk:Pb,KH:Pb,BI:u32,El:u32,SG:u32}

struct Db{Qa:Bo,Ke:Ll,Ky:Yn,Ee:Uc,Fu:u32,Ab:Cc}



fn Af(A:u32)-> Db{return Db(Bo(L[A+0u],L[A+1u],L[A+2u],L[A+3u],L[A+4u]),Ll(L[A+5u],L[A+6u],L[A+7u],L[A+8u],L[A+9u],L[A+10u],L[A+11u],L[A+12u],vec2<u32>(L[A+13u],L[A+14u])),Yn(L[A+15u],L[A+16u]),Uc(L[A+17u],L[A+18u],L[A+19u]),L[A+20u],Cc(L[A+21u],L[A+22u],L[A+23u],Pb(L[A+24u],L[A+25u]),Fe(L[A+26u],L[A+27u],L[A+28u],L[A+29u]),Fe(L[A+30u],L[A+31u],L[A+32u],L[A+33u]),Pb(L[A+34u],L[A+35u]),Ol(W(L[A+36u],i32(L[A+37u]),L[A+38u]),L[A+39u],W(L[A+40u],i32(L[A+41u]),L[A+42u]),L[A+43u]),L[A+44u],L[A+45u],L[A+46u],L[A+47u],L[A+48u],L[A+49u],L[A+50u],L[A+51u],L[A+52u],L[A+53u],Xn(W(L[A+54u],i32(L[A+55u]),L[A+56u]),L[A+57u],L[A+58u]),Pb(L[A+59u],L[A+60u]),Pb(L[A+61u],L[A+62u]),L[A+63u],Fe(L[A+64u],L[A+65u],L[A+66u],L[A+67u]),Pb(L[A+68u],L[A+69u]),L[A+70u],L[A+71u],Pb(L[A+72u],L[A+73u]),L[A+74u],L[A+75u],L[A+76u],Fe(L[A+77u],L[A+78u],L[A+79u],L[A+80u]),Pb(L[A+81u],L[A+82u]),Pb(L[A+83u],L[A+84u]),L[A+85u],L[A+86u],L[A+87u]));}







@group(1)@binding(0)var<storage,read_write> L:array<u32>;

@group(1)@binding(1)var<storage,read_write> K:array<u32>;

@group(1)@binding(2)var<storage,read_write> Of:array<u32>;

struct Cb{Ca:u32,V:u32,Wa:u32,Hh:N}

fn Yl(A:u32,B:u32)-> N{var C=Na;if B > 0u{let D=A+B*12u+6u;C=N(K[D],K[D+1u]);}return C;}

fn Mm(A:u32,B:Db,C:u32,D:u32)-> Cb{return Cb(A,B.Qa.V,C,Yl(C,D));}

fn Em(A:Cb)-> u32{return Dj(A.Hh);}

fn Ye(A:Cb)-> u32{return A.V+Em(A);}

fn Du(A:u32,B:u32)-> u32{return L[A+88u+B/256u]+ B%256u;}

fn Ng(A:u32,B:u32)-> u32{return Of[Du(A,B)];}

fn Ms(A:u32,B:u32)-> u32{return K[A+B*12u+1u];}

fn Av(A:Cb,B:u32)-> u32{return Ms(A.Wa,Zt(A.Hh,B));}

fn Mg(A:Cb,B:u32)-> u32{var Y:u32;if B < A.V{Y=Ng(A.Ca,B);}else{Y=Av(A,B - A.V);}return Y;}

alias N=vec2<u32>;

const Na=N(0u,0u);

fn De(A:N,B:u32)-> N{let C=B&31u;let D=A.x << C;return select(N(D,(A.y << C)|((A.x >> 1u)>>(31u - C))),N(0u,D),B >= 32u);}

fn Hj(A:N)-> u32{return countLeadingZeros(select(A.y,A.x,A.y==0u))+ select(0u,32u,A.y==0u);}

fn Bf(A:u32,B:u32)-> N{let C=(A&65535u)*(B&65535u);let D=(A >> 16u)*(B&65535u)+(C >> 16u);let E=(A&65535u)*(B >> 16u)+(D&65535u);return N((E << 16u)|(C&65535u),(A >> 16u)*(B >> 16u)+(D >> 16u)+(E >> 16u));}

fn Dj(A:N)-> u32{return countOneBits(A.x)+ countOneBits(A.y);}

fn Zm(A:vec2<u32>,B:u32,C:u32)-> vec2<u32>{let D=countOneBits((B >> A.x)&((1u << C)- 1u));return select(A,vec2(A.x+C,A.y - D),D <= A.y);}

fn Zt(A:N,B:u32)-> u32{let C=countOneBits(A.x);let D=select(A.y,A.x,B < C);let E=Zm(Zm(vec2(0u,select(B - C,B,B < C)),D,16u),D,8u);return Zm(Zm(Zm(E,D,4u),D,2u),D,1u).x+select(32u,0u,B < C);}

@group(0)@binding(1)var<uniform> Ui:u32;

fn Dt(A:u32,B:u32)-> bool{return i32(A - B)> 0;}

fn Sd()-> bool{return Dt(L[1u],Ui);}

@group(2)@binding(1)var<storage,read_write> Aa:array<atomic<u32>>;

const Nw=4294967295u >> 12u;

fn Fx(A:Bg,B:u32)-> u32{return A.Gx+(((B*2654435761u)>> 12u)& A.Ex);}

fn Jf(A:Bg,B:u32,C:u32)-> u32{return A.If+C*A.Gn+B;}

fn Uo(A:Bg,B:u32)-> u32{var C=atomicLoad(&Aa[Fx(A,B)]);var Nm=false;while(!Nm){let D=atomicLoad(&Aa[Jf(A,C,0u)])& Nw;let E=atomicLoad(&Aa[Jf(A,C,1u)]);Nm=(D==B)|(E==4294967295u);C=select(E,C,Nm);}return C;}

fn JA(A:Bg,B:u32,C:u32)-> u32{return B+A.Gn+C*4u;}

fn Et(A:Db,B:u32)-> bool{return(B >= A.Qa.Ic)|(A.Ab.ZI!=0u);}



fn Uw(A:Xn,B:u32)-> N{return Hl(min(Fn(Re(A.Xa,Wk(B)),i32(24u)),1073741824u));}

fn UB(A:u32)-> u32{return((0u - A)>> 16u)& 255u;}

fn WA(A:u32)-> u32{var B=(122u*A+151412u)* A+239653383u;B=(B >> 8u)* A+1031492221u;B=(B >> 8u)* A+2977063820u;return(1u << 30u)+(((B >> 8u)* A)>> 2u);}

fn RA(A:u32,B:u32)-> vec2<u32>{let C=((A >> 15u)*((((0u - B)& 65535u)* 45488u)>> 16u))>> 9u;return vec2(A+C,(B+((1u << 24u)- 1u))>> 24u);}

fn To(A:u32)-> vec2<u32>{return RA(WA(UB(A)),A);}

fn SC(A:vec2<u32>)-> N{let B=i32(43u - 30u)- i32(A.y);return N((A.x << u32(max(B,0)))>> u32(clamp(-B,0,31)),A.x >> u32(min(32 - B,31)));}

fn Hl(A:u32)-> N{return SC(To(A));}

fn Ce(A:N,B:i32)-> W{let C=Hj(A);let D=De(A,C&63u);let E=select(B+32 - i32(C),Wr,C==64u);return W(D.y|u32(D.x!=0u),E,0u);}

fn Dn(A:u32,B:i32)-> W{let C=countLeadingZeros(A);return W(A <<(C&31u),select(B - i32(C),Wr,A==0u),0u);}

fn Wk(P:u32)-> W{return Dn(P,0);}

fn Zh(A:W,B:bool)-> W{return W(A.Ya,A.Hb,u32(B&(A.Ya!=0u)));}

fn Fn(A:W,B:i32)-> u32{let C=A.Hb+B;return select(select(0u,A.Ya >>(u32(-C)& 31u),C > -32),4294967295u,C > 0);}

fn Re(A:W,B:W)-> W{return Zh(Ce(Bf(A.Ya,B.Ya),A.Hb+B.Hb),A.Sc!=B.Sc);}

struct Nd{Ba:Oc,Va:array<WC>}

@group(1)@binding(0)var<storage,read_write> Ck:array<atomic<u32>>;

@group(1)@binding(2)var<storage,read_write> Ii:array<atomic<u32>>;

fn Be(A:u32)-> u32{return atomicLoad(&Ck[A]);}

fn Gf(A:u32,La:u32){atomicExchange(&Ck[A],La);}

fn Qn(A:u32,B:u32)-> u32{return Be(A+88u+B/256u)+ B%256u;}

fn JE(A:u32,B:u32,C:u32,D:bool,E:u32){let F=Be(A+1u);let G=D|(Be(A+0u)== 0u);let H=F+C <= Be(A+4u);let I=Be(A+2u);for(var J=E;G&H&(J < C);J+=256u){let Dg=Qn(A,F+J);atomicExchange(&Ii[Dg],Kc[B+J]);atomicExchange(&Ii[Dg+256u],I);}storageBarrier();if G&(E==0u){Gf(A+1u,select(F,F+C,H));Gf(A+0u,select(5u,0u,H));if D{Gf(A+3u,F+C);Gf(A+2u,0u);}}}

fn QJ(A:u32,B:u32){let C=Be(A+1u);let D=Be(A+3u)+ B;let E=any(vec3(Be(A+0u))== vec3(1u,9u,10u));if(D < C)|((D==C)& !E){var F=0u;if B > 0u{F=atomicLoad(&Ii[Qn(A,D - 1u)+ 256u]);}Gf(A+1u,D);Gf(A+0u,0u);Gf(A+2u,F);atomicMin(&Ck[A+5u+2u],D);atomicMin(&Ck[A+17u+0u],D);atomicMin(&Ck[A+20u],D);atomicMin(&Ck[A+15u+1u],B);}}

fn RF(A:u32,B:u32,C:u32,D:u32,E:u32){let F=Be(A+3u);for(var La=E;La < D;La+=256u){let G=La >= B;let Dg=Qn(A,select(La,La - B+F,G));atomicExchange(&Ii[Dg+select(0u,256u,G)],Kc[C+La]);}}

fn GG(A:u32,B:u32,C:u32,D:u32){if D < 4u{Gf(A+D,Be(B+D));}let E=Be(B+1u);for(var F=C+D;F < E;F+=256u){let G=Qn(B,F);let H=Qn(A,F);atomicExchange(&Ii[H],atomicLoad(&Ii[G]));atomicExchange(&Ii[H+256u],atomicLoad(&Ii[G+256u]));}}

fn UJ(Ec:Uv,A:u32,B:u32){let C=Ec.Dg;if Ec.Ni==0u{for(var La=B;La < Ec.P;La+=256u){Gf(Ec.Dg+La,Kc[A+La]);}}else if Ec.Ni==1u{RF(C,Ec.Io,A,Ec.P,B);}else if Ec.Ni <= 3u{JE(C,A,Ec.P,Ec.Ni==3u,B);}else if Ec.Ni==5u{GG(C,Ec.Io,Ec.P,B);}else if Ec.Ni==7u{for(var La=B;La < Ec.P;La+=256u){Gf(Ec.Dg+La,Be(Ec.Io+La));}}else if Ec.Ni==6u{if(B==0u)&(Be(C+0u)== 10u){Gf(C+0u,0u);}}else if B==0u{QJ(C,Ec.Io);}storageBarrier();}

@compute @workgroup_size(256u)fn main(@builtin(local_invocation_index)A:u32){let B=U.Va[0];let C=Wl(Be(0u)- B.S,A);for(var La=C;La < B.V;La+=4u){let D=B.AG+La;let Ec=Uv(Kc[D+0u],Kc[D+1u],Kc[D+2u],Kc[D+3u]);UJ(Ec,D+4u,A);La+=select(0u,Ec.P,Ec.Ni <= 3u);}if A==0u{if C < B.V{Gf(0u,B.S+B.V);}if Dt(Ui,Be(1u)){Gf(1u,Ui);}}}



























struct WC{AG:u32,V:u32,S:u32}

struct Uv{Ni:u32,Dg:u32,Io:u32,P:u32}



































var<workgroup> Tj:array<array<u32,4>,256u/4u>;

fn Nq(La:u32,A:u32){Tj[A/4u][A%4u]= La;}

fn Wl(La:u32,A:u32)-> u32{Nq(La,A);return workgroupUniformLoad(&Tj[0][0]);}

@group(2)@binding(0)var<storage,read> Kc:array<u32>;

var<workgroup> Ls:array<atomic<u32>,256u>;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let X=Af(C.Ca);let D=X.Ab.Cs;let E=Mm(C.Ca,X,C.Wa,C.Kf);atomicExchange(&Ls[B],0u);var Jd:Pr;if !Sd()&(A.x*256u+B < UA(D)){Jd=Lx(E,0u,D,A.x*256u+B);}workgroupBarrier();if Jd.Tx{atomicOr(&Ls[Jd.Tf%256u],1u);}workgroupBarrier();if Jd.YG&(atomicLoad(&Ls[Jd.Tf%256u])== 0u){Nt(C,U.Ba.Ua,C.Kf,Gt(D,Jd.Tf),4294967295u);}}





fn Hv(A:u32,B:vec4<u32>)-> vec4<u32>{return vec4(Ng(A,B.x),Ng(A,B.y),Ng(A,B.z),Ng(A,B.w));}

fn Bp(A:Cb,B:vec4<u32>)-> vec4<u32>{var Ra=Hv(A.Ca,min(B,vec4(max(A.V,1u)- 1u)));if Tm(B)>= A.V{for(var C=0u;C < 4u;C++){let D=Kh(B,C);Ra=vec4(Ra.yzw,select(Av(A,max(D,A.V)- A.V),Ra.x,D < A.V));}}return Ra;}

struct Pr{Tf:u32,YG:bool,Tx:bool}

fn UA(Za:Fe)-> u32{return Za.P+Za.Np*(256u - 1u)+ Za.Qt*(16u - 1u);}

fn Gt(Za:Fe,Tf:u32)-> u32{return L[Za.S+L[Za.S+Tf+1u]- 1u];}

fn Lx(A:Cb,B:u32,Za:Fe,Jd:u32)-> Pr{let C=Za.Np*256u;let D=C+Za.Qt*16u;var E=Za.Np+Za.Qt+Jd - D;var F=1u;if Jd < C{E=Jd/256u;F=256u;}else if Jd < D{E=Za.Np+(Jd - C)/ 16u;F=16u;}let G=Za.S+L[Za.S+E+1u]- 1u;let H=G - Za.S - L[Za.S+E];let I=Ye(A);let J=Jd&(F - 1u);var M=H <= I - B;for(var O=4u*J;M&(O < H);O+=4u*F){let R=min(vec4(O+1u)+ Fd,vec4(H));let Q=G - R;M=all(Bp(A,I - R)== vec4(L[Q.x],L[Q.y],L[Q.z],L[Q.w]));}return Pr(E,J==0u,!M);}

const Fd=vec4(0u,1u,2u,3u);

fn Tm(A:vec4<u32>)-> u32{return max(max(A.x,A.y),max(A.z,A.w));}

fn Kh(A:vec4<u32>,B:u32)-> u32{let C=select(A.xy,A.zw,(B&2u)!= 0u);return select(C.x,C.y,(B&1u)!= 0u);}

fn Nt(A:Wj,B:u32,C:u32,Y:u32,D:u32){if Y < B{atomicMax(&Aa[A.Qi+(C - A.Kf)* A.Tu+Uo(A.Cd,Y)],D);}}

fn IC(A:Cc,B:Cb,C:u32)-> vec2<u32>{let Y=Mg(B,C);return select(vec2(0u),Lv(A,min(Y,U.Ba.Ua - 1u),0u),Y < U.Ba.Ua);}

fn SB(A:vec2<u32>,B:Pb)-> bool{var C=B.P <= A.y - A.x;for(var D=0u;C&(D < B.P);D++){C=Kv(A.x+D)== L[B.S+D];}return C;}

fn FG(A:Cc,B:Cb,C:u32,D:Pb)-> bool{var E=D.P;var F=true;for(var G=1u;F&(E > 0u)&(G <= min(C,40u));G++){let H=IC(A,B,C - G);let I=min(H.y - H.x,E);E-=I;F=SB(vec2(H.y - I,H.y),Pb(D.S+E,I));}return F&(E==0u);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let X=Af(C.Ca);let D=X.Ab;if Sd()|(A.x >= D.Sq.P){return;}let E=Mm(C.Ca,X,C.Wa,C.Kf);let F=Hn(D.Sq,A.x);for(var G=B;G < min(Ye(E),D.Mt);G+=256u){let H=Ye(E)- 1u - G;let I=IC(D,E,H);for(var J=1u;J < F.P;J++){if SB(I,Pb(F.S+J,F.P - J)){if FG(D,E,H,Pb(F.S,J)){atomicMax(&Aa[C.Cd.Fv+C.Kf],H+1u);}}}}}





fn Hn(Za:Fe,A:u32)-> Pb{let B=L[Za.S+A];return Pb(Za.S+B,L[Za.S+A+1u]- B);}

fn Lv(A:Cc,B:u32,C:u32)-> vec2<u32>{let D=A.El+B;let E=vec2(L[D],L[D+1u]);return select(E,E.yy,(E.x&C)!= 0u)& vec2(~2147483648u);}

fn Kv(A:u32)-> u32{return(L[A/4u]>>(A%4u*8u))& 255u;}

struct Nd{Ba:Oc,Va:array<Jl>}

const Lr=64u+1u;

var<workgroup> Mx:array<u32,Lr>;

var<workgroup> Vp:array<atomic<u32>,Lr>;

var<workgroup> Zo:array<atomic<u32>,2>;

fn Gu(A:Jl,B:u32)-> u32{return A.Wa+B*12u+8u;}

fn IL(A:Jl,B:Db,C:bool,D:u32)-> Tc{let E=B.Qa;var F=0u;if T(A.Da,262144u){if Mc(C&((E.Bc==0u)|(E.Bc==10u)),D){let G=Cb(A.Ca,E.V,0u,Na);let Ra=E.V - Vw(Ts(B,G,D),B);F=Xd(Cy(G,B.Ab,min(Ra,256u),D),D);}}let H=select(E.V - E.Ic,0u,T(A.Da,1u));return Tc(0u,F << 14u,E.mu,H);}

fn JG(A:Jl,B:Tc,C:bool,D:u32){for(var E=D;!C&(E < A.Bi);E+=256u){var F=B;F.Bc|=select(7u,8u,E==0u);Ys(U.Ba.Ra,A.Tq+E,F);Uq(A.Xh+E*4u,F);K[Gu(A,E)]= select(4294967295u,0u,E==0u);}if D==0u{K[A.Kp]= 0u;Yt(C);}}

fn CH(A:Tc,B:N,C:u32,D:u32,E:u32)-> bool{if E < Lr{let F=Xg(A)&((A.Bc&255u)== 0u);Mx[E]= select(4294967295u,A.Lc,F);atomicExchange(&Vp[E],4294967295u);}if E < 2u{atomicExchange(&Zo[E],0u);}workgroupBarrier();if(C!=4294967295u)&(Mx[D]== C){atomicMin(&Vp[D],E);}workgroupBarrier();if atomicLoad(&Vp[D])== E{atomicOr(&Zo[(E - 1u)/ 32u],1u <<((E - 1u)% 32u));}workgroupBarrier();return all((B&~N(atomicLoad(&Zo[0]),atomicLoad(&Zo[1])))== Na);}

fn KG(A:Jl,B:u32,C:u32){let D=Xd(B,C);if B > 0u{K[Gu(A,B)]= C - 1u;}if(C==0u)|((C > D)&(C < A.Bi)){K[Gu(A,C)]= select(4294967295u,D,C==0u);}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let Wb=Sd();let X=Af(C.Ca);let D=min(B,C.Bi - 1u);let E=C.Xh+D*4u;var F=Rz(E);let Wa=Qz(C.Wa+D*12u);let G=Qz(C.Wa+(max(D,1u)- 1u)* 12u);let H=select(Na,Wa.Hh,D > 0u);let I=select(0u,G.WI+1u,D > 0u);let J=Dj(H);let M=T(C.Da,1u);let O=!M&(X.Qa.Bc!=0u);let R=T(C.Da,2u)& !O&(Wa.ZG!=0u);let Q=R|T(C.Da,2097152u|131072u);let Ja=IL(C,X,Q,B);if T(C.Da,131072u){JG(C,Ja,Wb,B);return;}if Q{F=Ja;F.Bc|=select(X.Qa.Bc,6u,R);}else if !M{var mu=X.Qa.mu;let Ka=Xg(F)&(Au(X,J)== 0u);if T(C.Da,32u)&(Ka|(D > 0u)){mu=K[C.Xh+select(I,D,Ka)* 4u+2u];}F.mu=mu;F=Al(X,J,F);}let Tb=select(4294967295u,G.Vx,(D > 0u)&(D==B)&(Wa.AH==0u));let Ub=CH(F,H,Tb,I,B)&(D==B);if T(C.Da,4194304u){KG(C,select(0u,J,Ub&Xg(F)),B);}storageBarrier();if Wb|(B >= C.Bi){return;}if !Ub{F=Tc(0u,7u,0u,0u);}HB(C.Ca,X,F);if Ub&(atomicLoad(&Vp[D])== 4294967295u){if !M&!Q{GB(C.Ca,X,F);}let Ob=select(select(4294967295u,G.Vx,D > 0u),F.Lc,Xg(F));K[C.Kp]= select(Ob,0u,Ob==4294967295u);My(C.Wi,C.Ca,X,Ob,F.Kd,U.Ba.Ua);}if T(C.Da,33554432u)&(D==0u){BC(C.Ca+17u,Wa.Ee);}Ys(U.Ba.Ra,C.Tq+D,F);F.mu=Sx(X,F.mu);Uq(E,F);}





















































struct Tr{Y:u32,Kd:u32}

struct Jl{Da:u32,Ca:u32,Tq:u32,Wa:u32,Xh:u32,Bi:u32,Kp:u32,Wi:Tr}

fn BC(A:u32,B:Uc){L[A+0u]= B.Te;L[A+1u]= B.Eg;L[A+2u]= B.Mi;}

struct Mw{Z:u32,Vx:u32,WI:u32,RL:u32,ZG:u32,AH:u32,Hh:vec2<u32>,QL:u32,Ee:Uc}



fn Qz(A:u32)-> Mw{return Mw(K[A+0u],K[A+1u],K[A+2u],K[A+3u],K[A+4u],K[A+5u],vec2<u32>(K[A+6u],K[A+7u]),K[A+8u],Uc(K[A+9u],K[A+10u],K[A+11u]));}

struct Tc{Lc:u32,Bc:u32,mu:u32,Kd:u32}





fn Rz(A:u32)-> Tc{return Tc(K[A+0u],K[A+1u],K[A+2u],K[A+3u]);}

fn Uq(A:u32,B:Tc){K[A+0u]= B.Lc;K[A+1u]= B.Bc;K[A+2u]= B.mu;K[A+3u]= B.Kd;}

fn Xt(A:bool){if !A{L[1u]= Ui;}}

fn Yt(A:bool){K[0u]= Ui+u32(A);Xt(A);}

@group(2)@binding(1)var<storage,read_write> Xe:array<u32>;



fn T(A:u32,B:u32)-> bool{return(A&B)!= 0u;}

fn Zb(A:u32)-> u32{return select(4294967295u,(1u <<(A%32u))- 1u,A < 32u);}

var<workgroup> Je:array<atomic<u32>,3>;

fn Mc(A:bool,B:u32)-> bool{return Wl(u32(A),B)!= 0u;}

fn NB(La:u32,A:u32){workgroupBarrier();Nq(La,A);workgroupBarrier();}

fn Vi(A:u32)-> u32{return Tj[A/4u][A%4u];}

fn Uj(A:u32){if A < 3u{atomicExchange(&Je[A],0u);}}

fn Lo(A:u32){workgroupBarrier();Uj(A);workgroupBarrier();}

fn Fq(Fs:u32,A:u32){if A!=0u{atomicMax(&Je[Fs],A);}}

fn Xd(A:u32,B:u32)-> u32{Lo(B);return Qp(A);}

fn Qp(A:u32)-> u32{Fq(0u,A);workgroupBarrier();return atomicLoad(&Je[0]);}

fn Au(A:Db,B:u32)-> u32{let C=A.Qa;let D=select(0u,5u,C.V+B >= C.Kx);let E=select(D,2u,C.V+B - C.Ic >= A.Ab.Zz);return select(C.Bc,E,C.Bc==0u);}

fn Sx(A:Db,B:u32)-> u32{return select(B,A.Ab.OK,B==0u);}

fn So(A:Cb,B:u32,C:u32,Ra:Pb)-> bool{var D=Ra.P <= C - B;for(var E=0u;D&(E < Ra.P);E+=4u){let F=min(vec4(E+1u)+ Fd,vec4(Ra.P));let G=Ra.S+Ra.P - F;D=all(Bp(A,C - F)== vec4(L[G.x],L[G.y],L[G.z],L[G.w]));}return D;}

fn HA(A:u32,B:u32,C:u32)-> u32{let Y=Ng(A,max(B,1u)- 1u);return select(0u,Y,(B > 0u)&(Y < C));}





fn Om(A:Uc)-> bool{return(A.Eg!=0u)&(A.Mi==0u);}

fn Vw(A:Uc,B:Db)-> u32{return select(max(A.Mi/2u - A.Mi%2u,B.Qa.Ic),A.Te,Om(A));}

fn Ep(Eh:Pb,A:u32)-> bool{var B=Eh.S;for(var C=Eh.P;C > 1u;C-=C/2u){B+=select(0u,C/2u,L[B+C/2u]<= A);}return(Eh.P!=0u)&(L[B]== A);}

fn UE(A:Db,B:Cb,C:u32,D:u32)-> u32{let E=A.Ab.Rk;var F=4294967295u;for(var G=1u;G < E.P;G++){if So(B,C,D,Hn(E,G)){F=min(F,2u*D+u32(G!=1u));}}if D <= A.Qa.Ic{F=select(F,2u*D,Ep(A.Ab.Pj,Mg(B,D - 1u)));}return F;}

fn Ts(A:Db,B:Cb,C:u32)-> Uc{var D=A.Ee;if D.Eg > D.Te{D=Uc();}let E=select(Ye(B),0u,A.Ab.Rk.P==0u);var F=0u;for(var G=D.Te+1u+C;G <= E;G+=256u){F=select(F,G,So(B,0u,G,Hn(A.Ab.Rk,0u)));}F=max(Xd(F,C),D.Eg);let H=(F==D.Eg)&(D.Mi!=0u)&(D.Mi/2u <= D.Te);var I=4294967295u;for(var G=max(D.Te,F)+ 1u+C;(F!=0u)& !H&(I==4294967295u)&(G <= E);G+=256u){I=UE(A,B,F,G);}I=~Xd(~I,C);return Uc(Ye(B),F,select(select(I,0u,I==4294967295u),D.Mi,H));}

var<workgroup> Dl:array<atomic<u32>,256u/4u>;

const Rg=16u;

var<workgroup> Zs:array<atomic<u32>,256u/Rg>;

var<workgroup> Hm:array<atomic<u32>,64u+1u>;



fn QE(A:Cc,B:u32)-> u32{var C=B;var D=0u;var E=true;while(E&(D < 256u)){let F=atomicLoad(&Zs[D/Rg]);E=C >= F;C-=select(0u,F,E);D+=select(0u,Rg,E);}var G=0u;for(E=D < 256u;E;D++){G=Vi(D);E=C >=(G&Zb(12u));C-=select(0u,G&Zb(12u),E);}var Hx=255u;if G!=0u{Hx=Kv(Vq(A,G >> 12u).y - 1u - C);}return Hx;}

fn VG(A:Cc,B:u32,C:u32)-> bool{var D=true;for(var E=0u;D&(E < C);E+=16u){let F=min(E/4u+Fd,vec4((C - 1u)/ 4u));let G=A.Mk.S+B - 4u*F;let H=vec4(atomicLoad(&Dl[F.x]),atomicLoad(&Dl[F.y]),atomicLoad(&Dl[F.z]),atomicLoad(&Dl[F.w]));let I=32u - 8u*min(C - 4u*F,vec4(4u));D=all(((vec4(L[G.x],L[G.y],L[G.z],L[G.w])^ H)>> I)== vec4(0u));}return D;}

fn Cy(A:Cb,B:Cc,Ra:u32,C:u32)-> u32{let JF=Ye(A);var D=0u;if C < Ra{let Y=Mg(A,JF - 1u - C);let E=Vq(B,Y);D=(Y << 12u)|(E.y - E.x);}if C < 256u/4u{atomicExchange(&Dl[C],0u);}if C < 256u/Rg{atomicExchange(&Zs[C],0u);}NB(D,C);atomicAdd(&Zs[C/Rg],D&Zb(12u));workgroupBarrier();if C < B.BI{atomicOr(&Dl[C/4u],QE(B,C)<<(24u - C%4u*8u));}workgroupBarrier();var F=0u;for(var Nf=C;Nf < B.Mk.P;Nf+=256u){let G=By(B,Nf);let Um=Kz(G);if !T(G,256u)& VG(B,Nf,Um){atomicOr(&Hm[Nf/32u],1u <<(Nf%32u));F=max(F,Um);}}return F;}

fn Vq(A:Cc,B:u32)-> vec2<u32>{return Lv(A,B,A.SG);}

fn By(A:Cc,Nf:u32)-> u32{return L[A.Mk.S+A.Mk.P+Nf];}

fn Kz(A:u32)-> u32{return A >> 9u;}

fn Xg(A:Tc)-> bool{return T(A.Bc,256u);}

fn Al(A:Db,B:u32,Wg:Tc)-> Tc{let C=Au(A,B);var D=Tc(0u,C,Wg.mu,A.Qa.V+B - A.Qa.Ic);if C==0u{D.Lc=Wg.Lc;D.Bc=Wg.Bc;}else if C==10u{D.Bc|=Wg.Bc&~Zb(14u);}if Xg(D){D.Kd++;let E=(D.Bc >> 11u)& 3u;var F=select(select(0u,10u,E==1u),9u,E==2u);F=select(F,2u,D.Kd >= A.Ab.Zz);D.Bc|=select(F,1u,E==3u);}return D;}

fn Rn(A:Tc)-> u32{return select(0u,A.Lc,Xg(A));}

fn HB(A:u32,B:Db,C:Tc){if Xg(C){let Dg=Du(A,B.Qa.Ic+C.Kd - 1u);Of[Dg]= C.Lc;Of[Dg+256u]= C.mu;}}

fn GB(A:u32,B:Db,C:Tc){L[A+0u]= C.Bc&255u;L[A+1u]= B.Qa.Ic+C.Kd;L[A+2u]= C.mu;}

fn Ys(Ra:Eo,A:u32,B:Tc){if Ra.S!=4294967295u{Xe[Ra.S+A*Ra.On]= Rn(B);}}

@group(2)@binding(2)var<storage,read_write> BK:array<u32>;

@group(2)@binding(3)var<storage,read_write> CL:array<u32>;

fn Ny(A:u32,La:u32){let B=A >> 30u;let C=A&Zb(30u);if B==0u{Xe[C]= La;}else if B==1u{BK[C]= La;}else if B==2u{CL[C]= La;}}

fn My(Wi:Tr,A:u32,B:Db,C:u32,D:u32,E:u32){if(Wi.Y&Wi.Kd)!= 4294967295u{var F=C;if F==4294967295u{F=HA(A,B.Qa.V,E);}Ny(Wi.Y,F);Ny(Wi.Kd,D);}}

struct Nd{Ba:Oc,Va:array<AD>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=A.x*256u+B;if Sd()|(D >= C.P){return;}let E=C.Uy.S+D*C.Uy.On;let F=C.QA.S+D*C.QA.On;if C.Fm==1u{Xe[F]= K[E];}else if C.Fm==0u{K[E]= Kc[F];}else if C.Fm==2u{Xe[E]= Kc[F];}else if C.Fm==5u{let G=K[C.PJ+D*4u+1u];Xe[F]= select(0u,K[E],T(G,256u));}else{let Qa=Pz(E);let H=HA(E,Qa.V,U.Ba.Ua);Xe[F]= select(H,Qa.V - Qa.Ic,C.Fm==4u);}}











struct AD{Fm:u32,QA:Eo,Uy:Eo,P:u32,PJ:u32}

fn Pz(A:u32)-> Bo{return Bo(L[A+0u],L[A+1u],L[A+2u],L[A+3u],L[A+4u]);}



var<workgroup> Qs:atomic<u32>;

var<workgroup> Ki:atomic<u32>;

var<workgroup> Lh:array<atomic<u32>,2>;

fn Wz(A:Cc)-> Pb{return Pb(A.Pj.S,select(0u,A.Pj.P,A.St > 0u));}

fn Xz(A:Cc,B:u32)-> vec2<u32>{let Xi=Wz(A);let C=select(vec2(A.CC.S - Xi.P,Bw),vec2(Xi.S,Aw),B < Xi.P);return vec2(L[C.x+B],C.y);}

fn Kg(A:Bg,B:u32)-> bool{let C=1u <<(B%32u);return !T(atomicOr(&Aa[A.Pd+B/32u],C),C);}

fn Yy(A:Cc,B:u32)-> bool{var C=0u;if(A.Dx!=4294967295u)&(B < U.Ba.Ua){C=L[A.Dx+B/32u];}return T(C,1u <<(B%32u));}

fn Lz(A:Bg,B:Cc,C:u32,D:u32){atomicStore(&Aa[Jf(A,C,0u)],D|select(0u,Zv,Yy(B,D)));atomicStore(&Aa[Jf(A,C,1u)],atomicExchange(&Aa[Fx(A,D)],C));atomicStore(&Aa[Jf(A,C,2u)],0u);atomicStore(&Aa[Jf(A,C,3u)],0u);}

fn Xy(A:Bg,B:Cc,C:u32){if Kg(A,C){Lz(A,B,atomicAdd(&Qs,1u),C);}}

fn NK(A:Bg,B:Cc,C:u32,D:u32){for(var E=D;E*32u < C;E+=256u){atomicStore(&Aa[A.Pd+E],0u);}for(var F=D;F <= A.Ex;F+=256u){atomicStore(&Aa[A.Gx+F],4294967295u);}storageBarrier();for(var G=D;G < B.Zl.P;G+=256u){let Y=L[B.Zl.S+2u*G];if Kg(A,Y){Lz(A,B,G,Y);}}storageBarrier();let H=Wz(B).P+B.CC.P;for(var G=D;G < H+B.Cs.P;G+=256u){var Y:u32;if G < H{Y=Xz(B,G).x;}else{Y=Gt(B.Cs,G - H);}Xy(A,B,Y);}storageBarrier();for(var G=D;G < H;G+=256u){let Y=Xz(B,G);atomicOr(&Aa[Jf(A,Uo(A,Y.x),0u)],Y.y);}}

fn Sw(A:Bg,B:Db,C:u32,D:u32,E:bool){if D < U.Ba.Ua{let Zx=Uo(A,D);let F=select(4294967295u,1u,E);atomicAdd(&Aa[Jf(A,Zx,2u)],F);atomicAdd(&Aa[Jf(A,Zx,3u)],select(0u,F,Et(B,C)));}}

fn TE(A:Wj,B:u32,C:u32){let D=B*select(1u+4u,1u,A.Tu==A.Cd.Gn);for(var E=0u;(A.Qi!=4294967295u)&(E <= A.Th - A.Kf);E++){for(var F=C;F < D;F+=256u){let G=select(A.Cd.Gn - B,0u,F < B);atomicStore(&Aa[A.Qi+E*A.Tu+G+F],0u);}}}

fn Rx(A:Db,B:u32)-> u32{return min(An(A,B),Ar(B,A.Ab.Ot));}

fn VJ(A:u32,B:u32)-> u32{return B - min(A,B);}

const FD=1u << 24u;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=select(B,FD,Sd());let D=U.Va[A.y];let E=D.Cd;let X=Af(D.Ca);let F=X.Ab;let V=X.Qa.V;let G=Cb(D.Ca,V,D.Wa,~Na);let H=Rx(X,V);let I=V+D.Th;var J=X.Ke;var M=VJ(H,min(Rx(X,J.V),J.Lf));let O=min(J.If+M+I - max(J.Lf,H),U.Ba.Ua)<= E.Gn;let R=(J.Sn==D.Sn)& O&(J.Lf >= J.Ou);if !R{J=Ll();J.If=F.Zl.P;M=0u;}let Q=J.V - J.Lf;let Ja=An(X,J.V);if(C < Q)&(J.Lf+C >= Ja){let Ka=J.Lf+C;Sw(E,X,Ka,atomicLoad(&Aa[E.FB+Ka%256u]),false);}if C==0u{atomicExchange(&Qs,J.If);atomicExchange(&Ki,select(0u,J.Ki,Q==0u));atomicExchange(&Lh[0],0u);atomicExchange(&Lh[1],0u);}storageBarrier();if Mc(!R,B){NK(E,F,U.Ba.Ua,C);}let Tb=max(J.Ou,Ar(V,256u));let Ub=max(Ar(J.Lf,select(0u,F.Mt,Q!=0u)),H);for(var Ob=C;Ob < M+I - Ub;Ob+=256u){let Ka=select(Ub - M,H,Ob < M)+ Ob;let Y=Mg(G,Ka);if Y < U.Ba.Ua{Xy(E,F,Y);}if(Ka >= Tb)&(Ka < V){atomicStore(&Aa[E.FB+Ka%256u],Y);}if Yy(F,Y){if Ka < V{atomicMax(&Ki,Ka+1u);}else{atomicOr(&Lh[(Ka - V)/ 32u],1u <<((Ka - V)% 32u));}}}storageBarrier();workgroupBarrier();let S=An(X,V);let Ne=min(vec2(S,Ja),vec2(J.Lf));let Ok=V - max(J.Lf,S);for(var Fk=C;Fk < Ok+Hi(Ne.x,Ne.y);Fk+=256u){let Ka=select(min(Ne.x,Ne.y)+ Fk - Ok,V - 1u - Fk,Fk < Ok);Sw(E,X,Ka,Ng(D.Ca,Ka),(Fk < Ok)|(Ne.x < Ne.y));}let Sz=atomicLoad(&Qs);TE(D,Sz,C);if(F.Sq.P!=0u)&(C <= D.Th){atomicStore(&Aa[E.Fv+C],0u);}if C==0u{let Ke=Ll(D.Sn,V,V,J.Lf,Q,Tb,Sz,atomicLoad(&Ki),N(atomicLoad(&Lh[0]),atomicLoad(&Lh[1])));RK(D.Ca+5u,Ke);}}









fn RK(A:u32,B:Ll){L[A+0u]= B.Sn;L[A+1u]= B.V;L[A+2u]= B.Lf;L[A+3u]= B.Ga;L[A+4u]= B.Pu;L[A+5u]= B.Ou;L[A+6u]= B.If;L[A+7u]= B.Ki;L[A+8u]= B.Lh.x;L[A+9u]= B.Lh.y;}

fn Ar(A:u32,B:u32)-> u32{return A - min(A,B);}

fn An(A:Db,B:u32)-> u32{let C=select(0u,A.Qa.Ic,A.Ab.IK!=0u);return max(Ar(B,A.Ab.Cq),C);}

fn Hi(A:u32,B:u32)-> u32{return max(A,B)- min(A,B);}

const Aw=1u << 31u;

const Zv=1u << 30u;

const Bw=1u << 29u;

var<workgroup> Wp:array<vec3<u32>,64u>;

var<workgroup> CB:array<u32,256u+64u>;



var<workgroup> Ip:array<atomic<u32>,(64u << 3u)>;

const Kr=(1u << 12u)- 1u;

fn ZB(A:Wj,B:u32,C:u32){let D=C&Kr;Nt(A,U.Ba.Ua,B+1u,C >> 12u,select(D,4294967295u,D==Kr));}

fn HH(A:u32,B:u32,C:u32)-> u32{let Bb=(A << 3u)|((B*2654435761u)>>(32u - 3u));let D=(B << 12u)| min(C,Kr);var E=atomicLoad(&Ip[Bb]);if E < D{E=atomicMax(&Ip[Bb],D);}return select(min(E,D),0u,(E >> 12u)== B);}

fn OB(A:N,B:u32,C:u32,D:u32)-> u32{var Y=CB[D+64u - B];if B >= C{var E=B - C;if Dj(A)+ Hj(A)!= 64u{E=Zt(A,E);}Y=Wp[E].x;}return Y;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let X=Af(C.Ca);let D=X.Qa.V;let E=A.x*256u+B+1u;let F=!Sd()&(E <= min(X.Ab.Ot,D+C.Th));if B < C.Th{Wp[B]= vec3(Ms(C.Wa,B),Yl(C.Wa,B+1u));}for(var G=B;G < 256u+64u;G+=256u){let H=max(A.x*256u+G+1u,64u+1u)- 64u;CB[G]= Ng(C.Ca,D - min(H,D));}for(var Bb=B;Bb <(C.Th << 3u);Bb+=256u){atomicExchange(&Ip[Bb],0u);}let I=atomicLoad(&Aa[C.Cd.Yz+select(0u,E - 1u,F)]);workgroupBarrier();var J=Na;for(var M=0u;F&(M < C.Th);M++){let O=Wp[M].yz;let R=Dj(O);if(E >= D+R)|(OB(O,R - 1u,E,B)!= Wp[M].x){J|=De(Yd,M);}var Q=R+I;if any((J&O)!= Na){Q=Dj(Jc(O,63u - Hj(J&O)))- 1u;}let Pi=IB(X.Ab,D+R,E,Q);if(Pi!=0u)&(E <= D+R)&(M+1u >= C.Kf){let Y=OB(O,R,E,B);var Ja=0u;if Y < U.Ba.Ua{Ja=HH(M,Y,Pi);}if Ja!=0u{ZB(C,M,Ja);}}}workgroupBarrier();for(var Bb=B;Bb <(C.Th << 3u);Bb+=256u){let Ka=atomicLoad(&Ip[Bb]);if Ka!=0u{ZB(C,Bb >> 3u,Ka);}}}

const Yd=N(1u,0u);

fn Jc(A:N,B:u32)-> N{let C=B&31u;let D=A.y >> C;return select(N((A.x >> C)|((A.y << 1u)<<(31u - C)),D),N(D,0u),B >= 32u);}

fn IB(A:Cc,B:u32,C:u32,D:u32)-> u32{let E=min(D,A.Ns - min(C,A.Ns));let F=(A.Vt!=0u)&(D+1u >= A.Vt);let G=(E >= A.Po)&(C < min(B,A.Ns));return select(select(0u,E+1u,G),4294967295u,F);}

struct Nd{Ba:Oc,Va:array<Fr>}

fn EI(A:Fa,B:Er,C:u32)-> vec4<u32>{let D=Rf(B.Xx,B.Ht,T(C,1u));let E=GA(Rf(B.Ln,A.Xa,T(C,1u)));return YF(Ha(Jy(A.Ia,Rf(D,E,T(C,2u)))),C);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}let E=U.Va[A.y+B/256u].Js;let F=Xp(D);var G=Wm(D,B);if E.Xa.Ya!=0u{G.Vf=C.Vf;G.Xa=E.Xa;}let H=EI(G,E,B);let I=Vg(G,Hd(H.x));G=Vg(I,Hd(H.y));var J:Fo;if E.Vd!=4294967295u{J=OL(D,Z,I,Vu(Ha(G.Ia),E.Ln,H.z),E.Vd,B);}var Zc=Nr(Na,Na,false,true);let M=(E.Ht.Sc!=0u)&(E.Xa.Ya==E.Ln.Ya)&(E.Xa.Hb==E.Ln.Hb);let O=II(U.Ba.Va,J.Ap&M,J.Xq);var R=HF(Z,D.Rc,G,Vu(Ha(G.Ia),G.Xa,H.w),F);loop{G.Pg=PG(R,O,B);if Mc((E.Vd==4294967295u)| !Bm(G.Ac)| all(G.Pg==G.Ia),B){break;}Zc=HL(Zc,J,G.Pg,B);if Mc(Zc.Bt,B){break;}G.Sa=Fb(G.Pg,Yd);R.Ga.Sa=G.Sa;}let Q=U.Va[Wl(A.y,B)];Us(U.Ba,Q,G,G.Pg,B);if T(D.Da,512u){Yk(Q.Eb,G,B);}}













































































const KD=14436148i;

const LD=-26336846i;

const MD=37958805i;

const ND=3958058i;

const OD=52511337i;

const PD=128582691i;

const QD=387291450i;

const RD=1549082005i;

struct Yb{Da:u32,Z:u32,Wa:u32,Xh:u32,Ai:u32,Ct:u32,PI:u32,Tg:u32,Dh:u32,Id:u32,Rc:u32,Dd:u32,Vl:u32,Gc:u32,Zu:u32,Yu:u32,Vf:W,Xa:W}

struct Er{Xx:W,Ht:W,Vd:u32,Ln:W,Xa:W}

struct Fr{Eb:Yb,Ca:u32,Xc:u32,Tq:u32,Kp:u32,Wi:Tr,k:u32,Nb:u32,Vf:W,Js:Er}



struct Rl{Az:u32,Kd:u32,mu:u32,Vl:u32}





fn VH(A:u32)-> Rl{return Rl(K[A+0u],K[A+1u],K[A+2u],K[A+3u]);}



struct Od{Ia:vec2<u32>,Bs:u32,Nc:u32}



fn Jt(A:u32)-> Od{return Od(vec2<u32>(K[A+0u],K[A+1u]),K[A+2u],K[A+3u]);}

struct Co{Oi:u32,Mh:u32,Jh:u32,Zd:vec2<u32>,Bl:vec2<u32>}

struct Fa{Ac:vec2<u32>,Ia:vec2<u32>,Sa:vec2<u32>,Mh:u32,Vf:W,Xa:W,Nb:u32,Oa:u32,Rd:u32,mu:u32,Pg:vec2<u32>,Vb:Co}

fn Lp(A:u32)-> Fa{return Fa(vec2<u32>(K[A+0u],K[A+1u]),vec2<u32>(K[A+2u],K[A+3u]),vec2<u32>(K[A+4u],K[A+5u]),K[A+6u],W(K[A+7u],i32(K[A+8u]),K[A+9u]),W(K[A+10u],i32(K[A+11u]),K[A+12u]),K[A+13u],K[A+14u],K[A+15u],K[A+16u],vec2<u32>(K[A+17u],K[A+18u]),Co(K[A+19u],K[A+20u],K[A+21u],vec2<u32>(K[A+22u],K[A+23u]),vec2<u32>(K[A+24u],K[A+25u])));}

fn TK(A:u32,B:Fa){K[A+0u]= B.Ac.x;K[A+1u]= B.Ac.y;K[A+2u]= B.Ia.x;K[A+3u]= B.Ia.y;K[A+4u]= B.Sa.x;K[A+5u]= B.Sa.y;K[A+6u]= B.Mh;K[A+7u]= B.Vf.Ya;K[A+8u]= u32(B.Vf.Hb);K[A+9u]= B.Vf.Sc;K[A+10u]= B.Xa.Ya;K[A+11u]= u32(B.Xa.Hb);K[A+12u]= B.Xa.Sc;K[A+13u]= B.Nb;K[A+14u]= B.Oa;K[A+15u]= B.Rd;K[A+16u]= B.mu;K[A+17u]= B.Pg.x;K[A+18u]= B.Pg.y;K[A+19u]= B.Vb.Oi;K[A+20u]= B.Vb.Mh;K[A+21u]= B.Vb.Jh;K[A+22u]= B.Vb.Zd.x;K[A+23u]= B.Vb.Zd.y;K[A+24u]= B.Vb.Bl.x;K[A+25u]= B.Vb.Bl.y;}

struct Pa{WG:bool,S:u32,Ua:u32,Ib:u32,Id:u32,Dd:u32,MC:u32}

fn Ch(A:Oc,B:Yb)-> Pa{var C=B.Z;if T(B.Da,4u){C=K[B.Wa+0u];}let D=C - A.Sj.Kf;let E=B.Dd==4294967295u;return Pa(D < A.Sj.Su,A.Sj.S+D*A.Sj.On,A.Ua,A.Ib,B.Id,select(B.Dd,B.Id,E),select(0u,4294967295u,E));}

fn Yg(A:Oc,B:Yb,C:Pa,D:u32)-> bool{var E=B.Z - A.Sj.Kf < A.Sj.Su;if T(B.Da,4u){E=Mc(C.WG,D);}return E;}

@group(2)@binding(0)var<storage,read> Pq:array<vec4<u32>>;

fn Ah(A:u32)-> u32{return Kh(Pq[A/4u],A);}

const Aj=23u;

const Fi=(~2147483648u >> Aj)<< Aj;

const Ag=2147483648u|Fi;

fn Wf(A:u32)-> u32{return A;}

fn FA(Jj:u32)-> u32{return Jj;}

fn Lu(A:Pa,B:u32)-> u32{let C=A.S+min(B,A.Ua - 1u);return(Ah(C/2u)>>(C%2u*16u))<< 16u;}

fn Mn(A:vec2<u32>)-> vec4<u32>{return vec4(A.x << 16u,A.x&4294901760u,A.y << 16u,A.y&4294901760u);}



struct Kb{Rb:vec4<u32>,Dc:vec4<u32>}

fn Ld(A:Pa,B:u32)-> Kb{let C=Pq[(A.S+min(B,A.Ua - 1u))/ 8u];return Kb(Mn(C.xy),Mn(C.zw));}

fn Ue(A:Kb,B:u32)-> Kb{let C=vec4(Ag);return Kb(select(C,A.Rb,Wd(B,0u)),select(C,A.Dc,Wd(B,4u)));}

fn Ri(A:Pa,B:u32)-> u32{return Zg(Wf(Lu(A,B)));}

fn Nh(A:Pa,B:u32)-> u32{return Zb(A.Ua - min(B,A.Ua));}

fn Tn(A:Pa,B:u32)-> u32{return((K[A.Dd+B/32u]| A.MC)>>(B%32u))& Nh(A,B);}

fn QC(A:Pa,B:u32)-> Ma{return Bb(select(0u,Ri(A,B),T(Tn(A,B),1u)),B);}

fn Cf(Da:vec4<bool>,A:u32)-> u32{let B=select(vec4(0u),vec4(1u << A)<< Fd,Da);return B.x|B.y|B.z|B.w;}

fn Wd(A:u32,B:u32)-> vec4<bool>{return(vec4(A)&(vec4(1u << B)<< Fd))!= vec4(0u);}

fn Jm(A:vec4<f32>)-> f32{return A.x+A.y+A.z+A.w;}

fn YF(La:u32,A:u32)-> vec4<u32>{Nq(La,A);workgroupBarrier();let B=vec4(Vi(0u),Vi(1u),Vi(2u),Vi(3u));workgroupBarrier();return B;}

fn Yr(Fs:u32,A:u32){if A!=0u{atomicAdd(&Je[Fs],A);}}

fn Ci(A:N,B:u32,C:u32)-> vec3<u32>{Lo(C);return Pp(A,B);}

fn Pp(A:N,B:u32)-> vec3<u32>{Fq(1u,A.y);Fq(2u,B);workgroupBarrier();let C=atomicLoad(&Je[1]);Fq(0u,select(0u,A.x,A.y==C));workgroupBarrier();return vec3(atomicLoad(&Je[0]),C,atomicLoad(&Je[2]));}



fn Di(A:N,B:u32)-> N{Lo(B);Yr(0u,A.x&Zb(22u));Yr(1u,Jc(A,22u).x&Zb(22u));Yr(2u,Jc(A,2u*22u).x);workgroupBarrier();let C=De(N(atomicLoad(&Je[1]),0u),22u);let D=De(N(atomicLoad(&Je[2]),0u),2u*22u);return Fb(N(atomicLoad(&Je[0]),D.y),C);}

fn VC(A:f32,B:u32)-> f32{const Vr=f32(1u << 11u);const Jw=f32(1u << 23u);Lo(B);if A > 0.0{atomicAdd(&Je[0],u32(A*Vr));atomicAdd(&Je[1],u32(fract(A*Vr)* Jw));}workgroupBarrier();return(f32(atomicLoad(&Je[0]))+ f32(atomicLoad(&Je[1]))/ Jw)/ Vr;}

const Vn=Co(0u,4294967295u,0u,Na,Na);

fn JJ(A:u32,B:bool,C:Ma,D:u32)-> vec2<u32>{let E=T(A,16u)&(D!=0u);let F=select(select(0u,3u,Ha(C)== 0u),4u,E);let G=F|1024u|select(0u,512u,D!=0u);return vec2(select(0u,~D,E),select(7u,G,B));}

fn Bm(Ac:vec2<u32>)-> bool{return(Ac.y&255u)== 0u;}

fn Zq(A:Yb,B:u32)-> Fa{let Ai=VH(A.Ai);let C=Jt(A.Tg+min(B,A.Dh - 1u)* 4u);let Aa=B < A.Dh;Uj(B);workgroupBarrier();let Vc=Pp(select(Na,C.Ia,Aa),select(0u,C.Bs,Aa));let D=Ha(Vc.xy)>= 4294967294u;let E=Ma(Vc.x,select(Vc.y,select(0u,2147483648u,Vc.y==4294967295u),D));let Ac=JJ(A.Da,Ai.Az!=0u,E,Vc.z)| vec2(0u,select(0u,16384u,D));let F=Hd(8388609u);let G=select(vec2(A.Vl,select(Ai.Vl,0u,T(A.Da,4096u))),vec2(A.Tg+A.Dh*4u,1u),D);return Fa(Ac,Pc(E,F),F,4294967295u,A.Vf,A.Xa,G.x,select(0u,G.y,Bm(Ac)),u32(Bm(Ac)& !D),Ai.mu,Na,Vn);}

fn Wm(A:Yb,B:u32)-> Fa{var C:Fa;if T(A.Da,1024u){C=Lp(A.Ct);}else{C=Zq(A,B);}return C;}

fn Yk(A:Yb,B:Fa,C:u32){storageBarrier();if C==0u{TK(A.PI,B);}}

fn Xp(A:Yb)-> Xb{return Xb(N(A.Zu,A.Yu),K[A.Ai+1u]);}

fn Vg(A:Fa,B:Ma)-> Fa{var C=A;C.Sa=Pc(A.Sa,Uh(B,A.Ia));return C;}

fn Jy(A:Ma,B:W)-> Ma{var C=8388609u;if B.Sc==0u{C=Qm(Ha(A),B);}return Hd(C);}

fn Wq(A:vec2<u32>,B:u32)-> vec2<u32>{let C=A.x+A.y;return vec2(C,((A.y << B)|(A.y >>(32u - B)))^ C);}

fn Pn(A:vec2<u32>,B:vec4<u32>)-> vec2<u32>{return Wq(Wq(Wq(Wq(A,B.x),B.y),B.z),B.w);}

fn FL(A:vec2<u32>,B:vec2<u32>)-> vec2<u32>{let C=vec4(13u,15u,26u,6u);let D=vec4(17u,29u,16u,24u);let E=A.x^A.y^466688986u;var F=Pn(B+A,C)+ vec2(A.y,E+1u);F=Pn(F,D)+ vec2(E,A.x+2u);F=Pn(F,C)+ vec2(A.x,A.y+3u);F=Pn(F,D)+ vec2(A.y,E+4u);return Pn(F,C)+ vec2(E,A.x+5u);}

fn LC(A:N)-> N{return N((A.x&~31u)| 16u,A.y);}

const Dw=N(2u,0u);

const Xv=58u - 24u - 32u;

fn Wt(A:u32)-> u32{let B=i32(~A >> 8u);return select((1354760192u - bitcast<u32>(f32(B)))<< 1u,1073741824u,B==0);}

fn Zk(A:u32,B:u32)-> u32{return 1073741824u - A+B;}

struct Xb{CK:N,Kd:u32}

fn Vk(A:Xb,B:u32)-> N{return FL(A.CK,vec2(A.Kd,B));}

fn KC(Kj:Xb,A:u32)-> u32{var B:N;var C=Na;var D=false;for(var E=0u;E < 3u;E++){let Pd=Vk(Kj,select(268435456u+A,0u+A/32u,E==0u));B=Tp(select(LC(Pd),Pc(C,Dw),E==2u));D|=(E==0u)&(A%32u==Pd.x%32u);let F=select(B,Na,D);C=Fb(C,select(F,Jc(B,countTrailingZeros(32u)),E==0u));}return B.y >> Xv;}

fn Fb(A:N,B:N)-> N{let C=A.x+B.x;return N(C,A.y+B.y+u32(C < A.x));}

fn Bd(A:N,B:N)-> N{return N(A.x - B.x,A.y - B.y - u32(A.x < B.x));}

fn Lb(A:N,B:N)-> bool{return(A.y < B.y)|((A.y==B.y)&(A.x < B.x));}

fn Pc(A:N,B:N)-> N{return select(A,B,Lb(A,B));}

fn Uh(A:N,B:N)-> N{return select(B,A,Lb(A,B));}

fn Tt(A:N,B:u32)-> vec3<u32>{let C=Bf(A.x,B);return vec3(C.x,Fb(Bf(A.y,B),N(C.y,0u)));}

alias Ma=N;

fn Zg(A:u32)-> u32{let B=select(A|2147483648u,0u - A,A >= 2147483648u);let C=B - 8388609u <= 2147483648u+2139095040u - 8388609u;return select(0u,min(B,2147483648u+2139095039u),C);}

fn Kk(A:u32)-> u32{let Pd=select(A - 2147483648u,2147483648u|(2147483648u - A),A < 2147483648u);return select(Pd,2147483648u|2139095040u,A==0u);}

fn Bb(A:u32,B:u32)-> Ma{return Ma(~B << 12u,A);}

fn Ha(at:Ma)-> u32{return at.y;}

fn Ff(at:Ma)-> u32{return ~at.x >> 12u;}

fn Hd(A:u32)-> Ma{return Ma(0u,A);}

fn Rf(A:W,B:W,C:bool)-> W{return W(select(A.Ya,B.Ya,C),select(A.Hb,B.Hb,C),select(A.Sc,B.Sc,C));}

fn Gm(A:u32)-> vec2<u32>{let B=max(A >> 23u,1u);return vec2(A -((B - 1u)<< 23u),B);}

fn Qc(Fc:u32)-> W{let Sb=Gm(Hi(Fc,2147483648u));return Zh(Dn(Sb.x,i32(Sb.y)- 150),Fc < 2147483648u);}

fn EB(A:W,B:bool)-> u32{let C=A.Hb+158;let D=u32(max(9 - C,8));let E=(A.Ya >> 1u)>> min(D - 1u,31u);let F=select(A.Ya <<((32u - D)& 31u),min(A.Ya,1u),D > 32u);let G=select((F|(E&1u))> 2147483648u,(F!=0u)&(A.Sc==0u),B);let H=min((u32(clamp(C,1,255)- 1)<< 23u)+ E+u32(G),2139095039u);return select(2147483648u+H,2147483648u - H,A.Sc!=0u);}

fn Nu(A:W)-> W{return Zh(A,A.Sc==0u);}

fn Si(A:W,B:W)-> W{let C=(A.Hb < B.Hb)|((A.Hb==B.Hb)&(A.Ya < B.Ya));let D=Rf(A,B,C);let E=Rf(B,A,C);let F=u32(min(D.Hb - E.Hb,63));let G=N(E.Ya << 31u,E.Ya >> 1u);let H=Jc(G,F);let I=N(H.x|u32(any(De(H,F)!= G)),H.y);let J=N(D.Ya << 31u,D.Ya >> 1u);let M=select(Bd(J,I),Fb(J,I),D.Sc==E.Sc);return Zh(Ce(M,D.Hb - 31),D.Sc!=0u);}

fn Df(A:W,b:W)-> W{return Si(A,Nu(b));}

fn Qm(A:u32,B:W)-> u32{return EB(Df(Qc(A),B),true);}

fn Mj(A:u32,B:i32)-> u32{let C=i32(A - 2147483648u);let Sb=Gm(u32(abs(C)));let D=i32(Sb.y)+(B - 150);return((Sb.x << u32(clamp(D,0,31)))>> u32(clamp(-D,0,31)))* u32(sign(C));}

struct Hc{Ia:u32,Xa:W,Uf:i32,Fy:u32,Oe:u32}

fn Cv(A:W)-> i32{return A.Hb+32+i32(24u);}

fn GA(A:W)-> W{return W(2147483648u,-Cv(A),0u);}

fn Vu(A:u32,B:W,C:u32)-> Hc{return Hc(A,B,Cv(B),Mj(A,Cv(B)),C);}

fn Le(A:Hc,B:u32)-> u32{let C=A.Fy - Mj(B,A.Uf);let D=u32(Vh(i32(min(C,~2147483648u)),A.Xa.Ya));return select(min(D,1073741824u),1073741824u,B < A.Oe);}

struct Bk{In:Hc,Ia:f32,Xa:f32,Sm:u32}

fn JB(A:Bk,B:Cg,C:vec4<u32>)-> vec4<f32>{return select(vec4(0.0),Ru(C,A.Ia,A.Xa),Uk(B,C));}

fn Lq(A:Bk,B:Cg,C:Kb)-> vec4<f32>{return JB(A,B,C.Rb)+ JB(A,B,C.Dc);}

fn RJ(A:Bk,B:Cg,C:Pa,D:u32)-> f32{let E=Tn(C,D);var F=Ld(C,D);var G=Ld(C,D+8u);var H=Ld(C,D+2u*8u);var I=Ld(C,D+3u*8u);if E!=4294967295u{F=Ue(F,E);G=Ue(G,E >> 8u);H=Ue(H,E >>(2u*8u));I=Ue(I,E >>(3u*8u));}let J=Lq(A,B,F)+ Lq(A,B,G);return Jm(J+Lq(A,B,H)+ Lq(A,B,I));}

fn KL(A:Pa,B:Fa,C:Bk,D:f32,E:u32)-> N{let F=C.Sm!=0u;let G=Ff(B.Sa)/ 32u;var H=Na;var I=D;var J=Fh(A,B);loop{let M=(J.Mb==0u)& J.Dp&(B.Rd!=0u)&(G*32u < A.Ua);J=Wh(J,A,B.Sa,E);let O=(J.Lg - Bh(J.Oa))/ Wn;for(var R=E;F&(R < O);R+=256u){let Jg=Zp[R];let Nc=RJ(C,Ef(Ha(B.Sa)+ u32(Jg > G)),A,Jg*32u);I+=select(Nc,0.0,Jg==G);}for(var R=E;R < J.Oa+select(O,u32(M),F)* 32u;R+=256u){var at:Ma;if R < J.Oa{at=Mp(B.Nb,R);}else{let Q=R - J.Oa;at=QC(A,select(Zp[Q/32u],G,F)* 32u+Q%32u);}if !Lb(at,B.Sa){H=Fb(H,Hl(Le(C.In,Ha(at))));}}if Sh(J,E){break;}}return Di(Fb(H,BG(I)),E);}

fn JI(A:Yb,B:Pa,C:Fa,D:Yf,E:u32)-> f32{var F=0.0;if T(A.Da,2048u)&(E < C.Rd*B.Ib){let Mb=Jt(A.Tg+E*4u);F=bitcast<f32>(Mb.Nc)* exp2(-Ws(D,vec4(Ha(Mb.Ia))).x);}return F;}

struct Fo{Z:Pa,Ga:Fa,Vd:u32,Sv:Bk,Ap:bool,Xq:f32}

fn OL(A:Yb,B:Pa,C:Fa,D:Hc,E:u32,F:u32)-> Fo{let G=Im(D);let H=!T(C.Ac.y,512u)&(C.Rd!=0u);let Sm=select(0u,SJ(B,G.Ia,G.Xa),H);return Fo(B,Vg(C,Hd(D.Oe)),E,Bk(D,G.Ia,G.Xa,Sm),T(A.Da,2048u),JI(A,B,C,G,F));}

struct Nr{Nc:N,Jz:N,Zy:bool,Bt:bool}

fn HL(A:Nr,B:Fo,at:Ma,C:u32)-> Nr{let D=B.Z;let E=Vg(B.Ga,Fb(at,Yd)).Sa;var Zc=A;let F=Hl(Le(B.Sv.In,Ha(at)));Zc.Bt=false;while(Mc(!Lb(F,Zc.Jz),C)){let G=select(B.Sv.Sm,0u,Zc.Zy);let H=any(Zc.Nc!=Na);var I=B.Sv;I.Sm=G;var J=B.Ga;J.Sa=select(J.Sa,E,H);var M=0.0;if !H&(G!=0u)& B.Ap{J.Rd=0u;M=B.Xq;}let O=KL(D,J,I,M,C);let R=Bd(Pc(O,Zc.Nc),Uh(O,Zc.Nc));let Q=(G==0u)| Lb(Jc(Pc(O,Zc.Nc),G),R);if Mc(H&Q,C){Zc.Bt=Lb(O,Zc.Nc);break;}Zc.Nc=Tk(select(B.Vd,2147483648u,H),O);Zc.Zy|=H;if !H{let Ja=select(Jc(O,G),Na,G==0u);let Ka=Bd(O,Uh(O,Fb(Zc.Nc,Ja)));Zc.Jz=Jc(Ka,32u - countLeadingZeros(D.Ua));}}return Zc;}

const Ak=1u << 12u;

const Pw=1.0/f32(1u << 20u);

const Ur=1.0/f32(1u << 24u);

const ZC=1.0/f32(1u << 17u);

const Ew=1.0/(f32(1u << 30u)* f32(1u << 30u));

const ID=8.0*Ew;

const Gw=-90 - 31;

struct Yf{Bz:bool,Jb:u32,Yc:u32,Ia:f32,Xa:f32}

fn Iy(Xa:W)-> f32{return bitcast<f32>((u32(max(Xa.Hb,Gw)+ 31+126)<< 23u)+(Xa.Ya >> 8u));}

fn Im(A:Hc)-> Yf{let B=A.Xa.Hb >= Gw;let C=select(A.Ia,A.Oe,B);return Yf(B,C,A.Ia,bitcast<f32>(Kk(A.Ia)),Iy(A.Xa));}

fn Fz(A:vec4<u32>)-> vec4<f32>{return bitcast<vec4<f32>>(select(vec4(0u)- A,A^vec4(2147483648u),A >= vec4(2147483648u)));}

fn Ws(A:Yf,B:vec4<u32>)-> vec4<f32>{let Qk=Fz(clamp(B,vec4(A.Jb),vec4(A.Yc)));return bitcast<vec4<f32>>(bitcast<vec4<u32>>(A.Ia - Qk)& vec4(~2147483648u))* A.Xa;}

fn Jn(A:Yf,B:vec4<u32>,Rc:vec4<u32>)-> vec4<u32>{let DF=min(Ws(A,B)* f32(1u << 24u),vec4(f32(1073741824u)));return(1073741824u+Ak)+ Rc - vec4<u32>(vec4<i32>(DF));}

fn Gz(A:Yf,Qd:u32)-> u32{return Zg(bitcast<u32>(A.Ia - f32(Qd)/(A.Xa*f32(1u << 24u))));}

fn It(A:Yf,Qd:u32)-> u32{let B=max(Gz(A,Qd+Ak),1u)- 1u;return select(0u,B,A.Bz&(Qd < 1073741824u));}

fn MH(A:Yf,B:u32,C:u32)-> u32{return It(A,1073741824u+B - min(C,1073741824u+B));}

fn OC(A:vec2<f32>)-> vec2<f32>{return max(vec2(-Pw,Pw)- log2(max(A,vec2(Ew))),vec2(0.0));}

fn RI(A:u32,B:u32,C:u32)-> vec2<u32>{let D=bitcast<f32>(1354760192u -(B&~(2u*32u - 1u))/ 2u)* Ur;let E=OC(1.0 - vec2(D,D*(1.0+ZC)+ Ur));let F=OC((vec2(1.0,0.0)+ f32(C >> 8u))* Ur);let G=E/f32(32u)+ select(F,vec2(0.0),A%32u==B%32u);let H=f32(64u - 58u)- log2(clamp(G.yx,vec2(ID),vec2(63.0)));return vec2<u32>(H*f32(1u << 24u))+ vec2(0u,2u*Ak)- Ak;}

fn UI(A:u32)-> u32{let Ug=Wt(A);return Ug - select(countTrailingZeros(32u)<< 24u,0u,Ug==1073741824u);}

fn Km(A:Yf,B:vec4<u32>,Aa:vec4<bool>)-> vec4<f32>{return select(vec4(0.0),exp2(-Ws(A,B)),Aa);}

const Cw=f32(1u << 15u);

const HD=1.0/f32(1u << 7u);

const Ir=1.0/f32(1u << 23u);

const WD=256.0*Ir;

const ZD=2.0*Ir;

const SD=4.0*Ir;

const Wv=0.0;

fn Jq(A:vec4<u32>)-> vec4<f32>{return bitcast<vec4<f32>>(A);}

fn Ru(A:vec4<u32>,B:f32,C:f32)-> vec4<f32>{return exp2(fma(Jq(A),vec4(C),vec4(-B*C)));}

fn SJ(A:Pa,B:f32,C:f32)-> u32{let D=min(abs(B),Cw);let E=min(f32(A.Ua)* exp2(1.0 - min(D*C,64.0)),1.0);let F=WD+f32(A.Ib)* ZD+C*(D*SD+E*Wv);let G=(abs(B)< Cw)&(C >= HD)&(F < 1.0/8.0);return select(0u,126u -(bitcast<u32>(F)>> 23u),G);}

fn BG(Nc:f32)-> N{let A=Qc(Zg(bitcast<u32>(Nc)));return Jc(N(0u,A.Ya),u32(min(32 - i32(43u)- A.Hb,63)));}

const GD=3.0;

const XC=3.0;

var<workgroup> BB:array<u32,512u>;

var<workgroup> Ju:atomic<u32>;

struct Qg{Z:Pa,Rc:u32,Ga:Fa,In:Hc,Vo:Yf,Kj:Xb}

fn HF(A:Pa,B:u32,C:Fa,D:Hc,E:Xb)-> Qg{return Qg(A,B,Vg(C,Hd(D.Oe)),D,Im(D),E);}

struct Kl{at:Ma,Jb:u32,Yc:u32,PA:u32}

struct Dr{AK:Gi,Nc:f32}

fn OE(A:Qg,B:u32,C:u32)-> Dr{let D=Ij(A.Z.Id,A.Z.Ib,B,C);let Rc=Ij(A.Rc,A.Z.Ib,B,C);let E=Bx(D,A.Ga.Sa,B,C)& Zb(A.Z.Ib - B);let F=A.Vo;let G=Gi(select(vec4(0u),Jn(F,D[0],Rc[0]),Wd(E,0u)),select(vec4(0u),Jn(F,D[1],Rc[1]),Wd(E,4u)),select(vec4(0u),Jn(F,D[2],Rc[2]),Wd(E,8u)),select(vec4(0u),Jn(F,D[3],Rc[3]),Wd(E,12u)));let Md=Km(F,D[0],Wd(E,0u))+ Km(F,D[1],Wd(E,4u))+ Km(F,D[2],Wd(E,8u))+ Km(F,D[3],Wd(E,12u));return Dr(G,Jm(Md));}

fn RH(A:Qg,B:u32)-> f32{var Md=vec4(0.0);for(var C=B;C < Bh(A.Ga.Oa);C+=256u){let Td=Rm(A.Ga.Nb,A.Ga.Oa,C);Md+=Km(A.Vo,Td,Td >= vec4(Ha(A.Ga.Sa)));}return Jm(Md);}

fn NE(A:f32,B:f32)-> u32{let C=f32(64u - 58u)+ log2(max(A,1.0)* log(2.0))- B;return 1073741824u+u32(max(C,0.0)* f32(1u << 24u));}

fn IA(A:Qg,B:u32)-> Ma{var C:Ma;if B < A.Ga.Oa{C=Mp(A.Ga.Nb,B);}else{C=QC(A.Z,B - A.Ga.Oa);}return C;}

struct Xj{group:u32,Ey:u32,Ea:u32}

fn OI(A:Qg,B:We,group:u32,C:u32)-> Xj{let D=Ha(A.Ga.Sa);var E=Xj(group+256u,4u*group,0u);if group < Bh(B.Oa){let Qe=Mz(B.Nb,B.Oa,group);let at=A.Rc+min(CJ(Qe),vec4(A.Z.Ua - 1u))/ 32u;let Rc=vec4(K[at.x],K[at.y],K[at.z],K[at.w]);E.Ea=Cf((Jn(A.Vo,Qe.Td,Rc)>= vec4(C))&(Qe.Td >= vec4(D)),0u);}else{let Y=OA(B,group);let F=MH(A.Vo,K[A.Rc+Y/32u],C);E.Ey=A.Ga.Oa+Y;E.Ea=Mq(KB(A.Z,Y),Ef(max(F,D)));}return E;}

fn SF(A:Qg,B:We,C:Xj,D:u32)-> Xj{var Qb=C;var E=0u;while(((Qb.Ea!=0u)|(Qb.group < B.Lg))&(E <= 512u)){if Qb.Ea==0u{Qb=OI(A,B,Qb.group,D);}if Qb.Ea!=0u{E=atomicAdd(&Ju,countOneBits(Qb.Ea));for(;(Qb.Ea!=0u)&(E < 512u);E++){BB[E]= Qb.Ey+firstTrailingBit(Qb.Ea);Qb.Ea&=Qb.Ea - 1u;}E+=u32(Qb.Ea!=0u);}}return Qb;}

fn WE(A:Qg,B:Kl,at:Ma,C:u32,D:u32)-> Kl{let E=Ff(at);let Ug=K[A.Rc+E/32u];let F=Vk(A.Kj,268435456u+E).y;let G=Le(A.In,Ha(at));let H=Zk(G,select(UI(F),Ug,E%32u==Ug%32u));var I=B;if(H >= C)& Rh(at,A.Ga){let Ku=(1073741824u - G)+ RI(E,Ug,F);let J=(max(Ku.x,256u)/ 256u - 1u)* 256u+D;let M=J > B.Jb;let O=max(B.PA,select(Ku.y,B.Yc,M));I=Kl(select(B.at,at,M),max(J,B.Jb),select(B.Yc,Ku.y,M),O);}return I;}

fn NF(A:Qg,B:Ma,C:u32,D:bool,E:u32)-> Ma{let F=select(0u,A.Ga.Oa+A.Ga.Rd*A.Z.Ua,D);var G=Na;var H=0u;for(var I=E;I < F+256u;I+=256u){var at=B;if I < F{at=IA(A,I);}if Rh(at,A.Ga){let J=Le(A.In,Ha(at));if Zk(J,K[A.Rc+Ff(at)/ 32u])>= C{let M=Zk(J,KC(A.Kj,Ff(at)));G=select(G,at,(M > H)|((M==H)& Lb(G,at)));H=max(H,M);}}}return Ci(select(Na,G,H==Xd(H,E)),0u,E).xy;}

struct Mr{YH:f32,Ap:bool,Xq:f32}

fn II(A:u32,B:bool,C:f32)-> Mr{return Mr(log2(GD+log(f32(A))),B,select(0.0,C,B));}

fn PG(A:Qg,B:Mr,C:u32)-> Ma{var D=B.YH;var E:Kl;var F=RH(A,C)+ B.Xq;var Es:Dr;var G=select(0u,4294967295u,B.Ap);var H=0u;var I=0u;var J=0u;var M=Fh(A.Z,A.Ga);var Qb:Xj;var O=true;loop{if C==0u{atomicExchange(&Ju,0u);}if Mc(O,C){if M.Dp&(M.Mb < M.Ib){Es=OE(A,M.Mb,C);F+=select(0.0,Es.Nc,M.Mb >= G);G=max(G,M.Mb+16u);}J=NE(VC(F,C),D);M=NA(M,Qq(Es.AK,max(I,J)),C);Qb=Xj(C,0u,0u);}let R=max(I,J);Qb=SF(A,M,Qb,R);workgroupBarrier();let Q=atomicLoad(&Ju);for(var Ja=C;Ja < min(Q,512u);Ja+=256u){E=WE(A,E,IA(A,BB[Ja]),R,C);}H=Xd(E.Jb,C);I=max(I,H);O=Q <= 512u;let Ka=O&(M.Mb >= M.Ib);if Mc(Ka&((I >= J)|(J==1073741824u)),C){break;}if Ka{D+=XC;E=Kl(Na,0u,0u,0u);M=Fh(A.Z,A.Ga);}}let Tb=E.Jb==H;let Ub=select(u32(!Tb&(E.Yc >= H)),2u,E.PA >= H);var Ob=Ci(select(Na,E.at,Tb),Ub,C);if Mc(Ob.z!=0u,C){Ob=vec3(NF(A,E.at,H,Ob.z==2u,C),0u);}return Ob.xy;}

struct Hf{Wa:vec4<u32>,Td:vec4<u32>}

fn Bh(Oa:u32)-> u32{return(Oa+3u)/ 4u;}

fn Pm(A:u32,B:u32)-> u32{return A+B+(B&~(32u - 1u));}

fn Ly(A:u32)-> vec4<u32>{return vec4(K[A],K[A+1u],K[A+2u],K[A+3u]);}

fn Rm(A:u32,Oa:u32,B:u32)-> vec4<u32>{return select(vec4(0u),Ly(Pm(A,4u*B)),Fd < vec4(Oa - 4u*B));}

fn Mz(A:u32,Oa:u32,Qe:u32)-> Hf{return Hf(Ly(Pm(A,4u*Qe)+ 32u),Rm(A,Oa,Qe));}

fn Mp(A:u32,B:u32)-> Ma{let C=Pm(A,B);return Ma(K[C+32u],K[C]);}

fn CJ(A:Hf)-> vec4<u32>{return ~A.Wa >> vec4(12u);}

fn Rh(A:Ma,B:Fa)-> bool{return !Lb(A,B.Sa)& !Lb(B.Ia,A)&(A.x!=B.Mh);}

const Wn=32u/Rg;

const Vj=1024u;

var<workgroup> Zp:array<u32,Vj>;

var<workgroup> Bu:atomic<u32>;

alias Gi=array<vec4<u32>,16u/4u>;

fn Rq(A:u32,B:u32,C:u32)-> vec4<u32>{let D=A+min(vec4(C)+ Fd,vec4(B - 1u))* 256u;return vec4(K[D.x],K[D.y],K[D.z],K[D.w]);}

fn Ij(A:u32,B:u32,C:u32,D:u32)-> Gi{let E=A+D;return Gi(Rq(E,B,C),Rq(E,B,C+4u),Rq(E,B,C+8u),Rq(E,B,C+12u));}

fn Qq(A:Gi,B:u32)-> u32{let C=vec4(B);return Cf(A[0]>= C,0u)| Cf(A[1]>= C,4u)| Cf(A[2]>= C,8u)| Cf(A[3]>= C,12u);}

fn Bx(A:Gi,B:Ma,C:u32,D:u32)-> u32{var Ea=Qq(A,Ha(B));if B.x!=0u{let E=(Ff(B)/ 32u+256u - D)/ 256u;Ea&=Qq(A,Ha(B)+ 1u)| Zb(E - min(C,E));}return Ea;}

struct We{Nb:u32,Oa:u32,Ov:u32,Mb:u32,Ib:u32,Dp:bool,Ea:u32,Lg:u32}

fn Fh(A:Pa,B:Fa)-> We{return We(B.Nb,0u,B.Oa,0u,A.Ib*B.Rd,true,0u,0u);}

fn NA(A:We,B:u32,C:u32)-> We{var D=select(A.Ea,B&Zb(A.Ib - A.Mb),A.Dp);if C==0u{atomicExchange(&Bu,0u);}workgroupBarrier();if D!=0u{var E=atomicAdd(&Bu,countOneBits(D));while((D!=0u)&(E < Vj)){Zp[E]=(A.Mb+firstTrailingBit(D))* 256u+C;D&=D - 1u;E++;}}workgroupBarrier();let F=atomicLoad(&Bu);let G=F <= Vj;let H=Bh(A.Ov)+ min(F,Vj)* Wn;return We(A.Nb,A.Ov,0u,A.Mb+select(0u,16u,G),A.Ib,G,D,H);}

fn Wh(A:We,B:Pa,C:Ma,D:u32)-> We{var E=0u;if A.Dp&(A.Mb < A.Ib){E=Bx(Ij(B.Id,B.Ib,A.Mb,D),C,A.Mb,D);}return NA(A,E,D);}

fn OA(A:We,B:u32)-> u32{let C=B - Bh(A.Oa);return Zp[C/Wn]* 32u+C%Wn*Rg;}

fn Sh(A:We,B:u32)-> bool{return Mc(A.Mb >= A.Ib,B);}

const Rg=32u/2u;

struct Zf{Y:u32,Dd:u32,Rb:Kb,Dc:Kb}

fn KB(A:Pa,B:u32)-> Zf{return Zf(B,Tn(A,B)& Zb(Rg),Ld(A,B),Ld(A,B+8u));}

struct Cg{Fc:u32,Jb:u32,HK:u32}

fn Ef(A:u32)-> Cg{let Jj=min(FA(Hi(A,2147483648u)),Fi);let B=A > 2147483648u;let C=select(2147483648u+min(Jj,Fi - 1u),Fi - Jj,B);return Cg(A,select(0u,Jj,B),C);}

fn Uk(A:Cg,B:vec4<u32>)-> vec4<bool>{return B - A.Jb <= vec4(A.HK);}

fn KA(A:Cg,B:Kb,C:u32)-> u32{return Cf(Uk(A,B.Rb),C)| Cf(Uk(A,B.Dc),C+4u);}

fn Mq(A:Zf,B:Cg)-> u32{return(KA(B,A.Rb,0u)| KA(B,A.Dc,8u))& A.Dd;}

fn Vh(A:i32,Ik:u32)-> i32{let B=A >> 16u;return B*i32(Ik >> 16u)+((B*i32(Ik&65535u))>> 16u)+ i32(((u32(A)& 65535u)*(Ik >> 16u))>> 16u);}

fn Tp(Ik:N)-> N{let A=Hj(Bd(Ik,Yd));let B=Bd(Na,De(Ik,A));let C=(B.y << 1u)& ~255u;var D=LD+Vh(KD,C);D=MD+Vh(D,C);D=ND+Vh(D,C);D=OD+Vh(D,C);D=PD+Vh(D,C);D=QD+Vh(D,C);D=RD+Vh(D,C);let E=Jc(Tt(B,u32(D)).yz,62u - 58u);return N(E.x,E.y+(A <<(58u - 32u)));}

fn Tk(A:u32,B:N)-> N{let Vd=Qc(A);let C=Tt(B,Vd.Ya);let D=N(Jc(C.xy,31u).x,Jc(C.yz,31u).x);let E=u32(-31 - Vd.Hb);let F=select(Jc(D,E&63u),Na,E > 63u);let G=((C.x&~2147483648u)!= 0u)| any(De(F,E&63u)!= D);return Fb(F,N(u32(G),0u));}

fn Us(A:Oc,B:Fr,C:Fa,D:Ma,E:u32){let F=B.Eb;var G=Tc(C.Ac.x,C.Ac.y&~16384u,C.mu,0u);if Bm(C.Ac){G.Lc=Ff(D);G.Bc|=256u;}if T(F.Da,128u|32768u){let Wb=Sd();let X=Af(B.Ca);if T(F.Da,32768u){let H=Dj(Yl(F.Wa - B.Xc*12u,B.Xc));let I=X.Qa.V+H - X.Qa.Ic;let J=PK(F,X.Ab,I,Rn(G),E);G.Bc|=select(MK(F),J,Xg(G));storageBarrier();}if T(F.Da,128u)& !Wb&(E==0u){G.mu=X.Qa.mu;G=Al(X,0u,G);HB(B.Ca,X,G);GB(B.Ca,X,G);Ys(A.Ra,B.Tq,G);K[B.Kp]= Rn(G);My(B.Wi,B.Ca,X,select(4294967295u,G.Lc,Xg(G)),G.Kd,A.Ua);}}if E==0u{Uq(F.Xh,G);}}

fn RE(A:u32)-> u32{let B=A%4u*8u;return(L[A/4u - 1u]>> B)|((L[A/4u]<< 1u)<<(31u - B));}

fn LF(A:Cc,B:u32,C:u32,D:u32)-> bool{return((L[A.Mk.S+B]^ C)>>(32u - 8u*min(D,4u)))== 0u;}

fn JK(A:Cc,B:u32,C:vec2<u32>,D:u32,E:u32)-> bool{let F=min(C.y - C.x,E);var G=(F==E)| Qy(B,D - min(F,D));for(var H=0u;G&(H < F);H+=4u){G=LF(A,D - H,RE(C.y - H),F - H);}return G;}



fn LI(A:Cc,B:u32,C:u32,D:bool,E:u32)-> vec2<u32>{let F=A.Mk;let G=A.KH;let H=Vq(A,C);let I=max(H.y - H.x,1u)- 1u;var J=vec2(0u);for(var M=E;M < F.P+G.P*I;M+=256u){var Nf=M;var O=0u;if M >= F.P{Nf=L[G.S+(M - F.P)/ I];O=(M - F.P)% I+1u;}let R=By(A,Nf);let Um=Kz(R);let Q=select(0u,Um,JK(A,B,vec2(H.x,H.y - O),Nf,Um));let Ja=(((O << 12u)| Q)<< 6u)|(~R&Zb(6u));let Ka=vec2(0u,select(0u,Ja,D&(Q!=0u)));J=max(J,select(vec2(Q,0u),Ka,T(R,256u)));}return J;}

fn EH(A:u32,B:u32)-> bool{let C=A+66u;let D=any(vec2(K[C],K[C+1u])== vec2(B));let E=any(vec4(K[C+2u],K[C+3u],K[C+4u],K[C+5u])== vec4(B));return D|((K[A+65u]!= 0u)& !E);}

fn MK(A:Yb)-> u32{var B=0u;if T(A.Da,262144u){B=K[Op(A)+ 64u];}return B << 14u;}

fn PK(A:Yb,B:Cc,C:u32,D:u32,E:u32)-> u32{let Ra=B.Pj;let Za=B.XB;let F=Op(A);let G=C >= B.St;var H=false;if T(A.Da,33554432u){H=EH(F,D);}var I=0u;for(var J=E;J < B.TA.P;J+=256u){I=select(I,1u,L[B.TA.S+J]== D);}for(var J=E;G&(J < B.SA);J+=256u){I=select(I,2u,K[F+73u+J]== D);}for(var J=E;J < Ra.P;J+=256u){I=select(I,3u,L[Ra.S+J]== D);}for(var Tf=E;G&!H&(Tf < Za.P);Tf+=256u){I=select(I,3u,(Gt(Za,Tf)== D)& !Qy(F+32u,Tf));}if T(A.Da,134217728u){I=select(I,3u,Ry(A,1u,D));}var M=vec2(0u);if T(A.Da,262144u)& !H{M=LI(B,F,D,G,E);}let O=Ci(M,I,E);let R=O.y >> 6u;let Q=(R >> 12u)+(R&Zb(12u));let Ja=(Q << 6u)|(~O.y&Zb(6u));let Ka=select(vec2(O.z,select(O.x,0u,O.z==3u)),vec2(3u,Ja),O.y!=0u);return(Ka.x << 11u)|(Ka.y << 14u)| select(0u,8192u,H);}

fn Op(A:Yb)-> u32{return A.Ai+4u;}

fn Qy(A:u32,B:u32)-> bool{return T(K[A+B/32u],1u <<(B%32u));}

fn PC(A:Yb)-> u32{return K[Op(A)+ 72u];}

fn Ry(A:Yb,B:u32,C:u32)-> bool{return T(K[K[PC(A)+ B]+ C/32u],1u <<(C%32u));}

fn Ah(A:u32)-> u32{return Kc[A];}

fn Ld(A:Pa,B:u32)-> Kb{let C=(A.S+A.Ua - 1u)/ 2u;let D=min(vec4((A.S+B)/ 2u)+ Fd,vec4(C));let E=vec4(Kc[D.x],Kc[D.y],Kc[D.z],Kc[D.w]);let F=vec4(E.yzw,Kc[min(D.w+1u,C)]);let G=select(E,(E >> vec4(16u))|(F << vec4(16u)),A.S%2u==1u);return Kb(Mn(G.xy),Mn(G.zw));}

const Aj=26u;

fn Wf(A:u32)-> u32{return PL(A);}

fn FA(Jj:u32)-> u32{const Ql=127u - 15u;let Sb=Gm(min(Jj,(Ql+31u)<< 23u));let A=min(Ql+1u - min(Sb.y,Ql+1u),31u);let B=(Sb.x << 3u)>> A;let C=u32((B << A)!=(Sb.x << 3u));return((max(Sb.y,Ql+1u)-(Ql+1u))<< 26u)+(B|C);}

fn PL(A:u32)-> u32{let B=(A >> 16u)& 32767u;let C=max(bitcast<u32>(f32(i32(B))),24u << 23u)-(24u << 23u);let D=(B << 13u)+ select(112u << 23u,224u << 23u,B >= 31744u);return select(D,C,B < 1024u)|(A&2147483648u);}

const Wv=1.0/f32(1u << 13u);

fn Jq(A:vec4<u32>)-> vec4<f32>{return vec4(unpack2x16float(A.x).y,unpack2x16float(A.y).y,unpack2x16float(A.z).y,unpack2x16float(A.w).y);}

fn Lu(A:Pa,B:u32)-> u32{return Ah(A.S+min(B,A.Ua - 1u));}

fn Ld(A:Pa,B:u32)-> Kb{let C=min(vec2((A.S+B)/ 4u)+ Fd.xy,vec2((A.S+A.Ua - 1u)/ 4u));return Kb(Pq[C.x],Pq[C.y]);}

fn Cn(A:Pa,B:u32)-> vec4<u32>{let C=min(vec4(A.S+B)+ Fd,vec4(A.S+A.Ua - 1u));return vec4(Ah(C.x),Ah(C.y),Ah(C.z),Ah(C.w));}

fn Ld(A:Pa,B:u32)-> Kb{return Kb(Cn(A,B),Cn(A,B+4u));}

var<workgroup> Vs:atomic<u32>;

var<workgroup> Yo:atomic<u32>;

var<workgroup> Cx:array<u32,1024u>;

var<workgroup> Am:atomic<u32>;

fn AL(A:Pa,B:Fa,C:Gd,D:Fr,E:u32){if E==0u{atomicExchange(&Vs,0u);atomicExchange(&Yo,0u);atomicExchange(&Am,0u);}Gk(E);let F=Ef(Ha(C.Jb));var G=Fh(A,B);loop{G=Wh(G,A,C.Jb,E);for(var H=E;H < G.Lg;H+=256u){let group=Ji(G,A,H);for(var Ea=Fj(group,F);Ea!=0u;Ea&=Ea - 1u){let I=firstTrailingBit(Ea);let at=Gj(group,I);if Ha(at)== Ha(B.Ia){atomicMax(&Vs,at.x);}if Lb(C.Yc,at){let J=atomicAdd(&Yo,1u);if J < D.k{Qj(D.Nb,J,at);}}else if !Lb(at,C.Jb){let J=atomicAdd(&Am,1u);if J < 1024u{Cx[J]= MG(group,I);}atomicAdd(&Ig[Ds(C,at)],1u);}}}if Sh(G,E){break;}}}

alias Iw=array<Ma,1024u/256u>;

fn BL(A:Gd,B:Iw,C:u32,D:u32,E:u32)-> Gd{var F=B;var G=A;G.Ra=C;while(Mc(G.Ra > 256u,E)){var H=vec2(0u);for(var I=0u;I*256u < C;I++){H=max(H,select(vec2(0u),vec2(Ha(F[I]),~Ha(F[I])),Fp(G,F[I])));}H=Ci(N(0u,H.x),H.y,E).yz;G=Nj(Pc(G.Jb,Bb(~H.y,D - 1u)),Uh(G.Yc,Bb(H.x,0u)),G.Pe);Gk(E);for(var I=0u;I*256u < C;I++){if Fp(G,F[I]){atomicAdd(&Ig[Ds(G,F[I])],1u);}}workgroupBarrier();G=Ut(G,Qx(E),E);}return G;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}var E=Zq(D,B);let F=NG(Z,E,C.k,B);var G=Nj(Hd(F.x),Uh(Ma(4294967295u,F.y),E.Ia),Na);var H=0u;var I=0u;loop{AL(Z,E,G,C,B);H=atomicLoad(&Yo);I=atomicLoad(&Am);let J=H >= C.k;let M=(H+I < C.k)& Lb(E.Sa,G.Jb);if Mc(!J&!M&(I <= 1024u),B){break;}G.Pe=N(min(C.k - H,I),0u);let O=Ut(G,Qx(B),B);if J{G=Nj(Fb(G.Yc,Yd),E.Ia,Na);}else if M{G=Nj(E.Sa,Bd(G.Jb,Yd),Na);}else{G=O;E.Sa=G.Jb;}storageBarrier();}let Oa=min(H+I,C.k);var R:Iw;for(var Q=0u;Q*256u+B < I;Q++){R[Q]= AJ(Z,Cx[Q*256u+B]);}if B==0u{atomicExchange(&Am,0u);}G.Pe=N(Oa - H,0u);G=BL(G,R,I,Z.Ua,B);for(var Q=0u;Q*256u+B < I;Q++){if Lb(G.Yc,R[Q]){Qj(C.Nb,atomicAdd(&Yo,1u),R[Q]);}else if Fp(G,R[Q]){let Ja=atomicAdd(&Am,1u);Pf[Ja/4u][Ja%4u]= R[Q];}}Gk(B);I=G.Ra;let Ka=firstLeadingBit(max(I,2u)- 1u)+ 1u;let Ja=B&Zb(Ka);let Tb=Pf[Ja/4u][Ja%4u];var Ub=0u;for(var Ob=B >> Ka;Ob < I;Ob+=256u >> Ka){Ub+=u32(Lb(Tb,Pf[Ob/4u][Ob%4u]));}atomicAdd(&Ig[Ja],Ub);workgroupBarrier();let Yh=Oa - G.Pe.x+atomicLoad(&Ig[B]);if(B < I)&(Yh < C.k){Qj(C.Nb,Yh,Tb);}E.Ia.x=atomicLoad(&Vs);E.Sa=Uh(G.Jb,E.Ia);Yk(D,Cp(E,C.Nb,Oa),B);}



struct Gd{Jb:vec2<u32>,Yc:vec2<u32>,Pe:vec2<u32>,Uf:u32,Ra:u32}

struct Ed{P:u32,Zd:vec2<u32>}

var<workgroup> Pf:array<array<N,4>,256u/4u>;

struct Pl{Hg:N,Og:N}

fn Gp(A:Pl,B:u32,C:u32)-> Pl{let D=(C >> B)% 4u;let E=((C >>(B+2u))<< B)|(C&Zb(B));workgroupBarrier();Pf[E][D]= A.Og;workgroupBarrier();let Za=Pf[E];let F=Fb(Za[0],Za[1]);let G=select(Na,select(Za[0],Za[2],D > 1u),D%2u==1u);let H=Fb(select(Na,F,D > 1u),G);return Pl(Fb(A.Hg,H),Fb(F,Fb(Za[2],Za[3])));}

fn Iu(A:N,B:u32)-> Pl{let C=Gp(Gp(Pl(Na,A),0u,B),2u,B);return Gp(Gp(C,4u,B),6u,B);}

fn Cp(A:Fa,Nb:u32,Oa:u32)-> Fa{var B=A;B.Nb=Nb;B.Oa=Oa;B.Rd=0u;return B;}

struct Gh{Gl:f32,Ax:f32}

const Hr=f32(1u << 30u);

const Cr=1.0/16.0;

fn Kt(A:u32)-> f32{return clamp(bitcast<f32>(Kk(max(A,8388609u))),-Hr,Hr);}

fn Ww(A:u32,B:u32,C:f32)-> Gh{return Gh(Kt(A),C/max(Kt(A)- Kt(B),1.0/Hr));}

fn Jp(Gg:Gh,A:f32)-> u32{return max(Zg(bitcast<u32>(Gg.Gl - A/Gg.Ax)),8388609u);}

fn Mo(A:Gh,ZH:f32,Aa:bool){if Aa{atomicAdd(&Ig[min(u32((A.Gl - ZH)* A.Ax),256u - 1u)],1u);}}

fn Is(A:Gh,Qk:vec4<f32>,Aa:vec4<bool>){Mo(A,Qk.x,Aa.x);Mo(A,Qk.y,Aa.y);Mo(A,Qk.z,Aa.z);Mo(A,Qk.w,Aa.w);}

fn Hk(A:Gh,Td:vec4<u32>,Aa:vec4<bool>){Is(A,Fz(Td),Aa);}

fn Zw(k:u32,A:u32)-> u32{workgroupBarrier();let B=atomicLoad(&Ig[A]);Uj(A);let Ta=Iu(N(B,0u),A);let C=Qp(select(0u,A,(Ta.Hg.x < k)&(Ta.Hg.x+B >= k)));return select(C,256u,Ta.Og.x < k);}

fn ZE(A:Gh,B:Gi,C:u32,D:u32){let Ea=Qq(B,D)& Zb(C);Hk(A,B[0],Wd(Ea,0u));Hk(A,B[1],Wd(Ea,4u));Hk(A,B[2],Wd(Ea,8u));Hk(A,B[3],Wd(Ea,12u));}

fn CG(A:Pa,B:Fa,k:u32,C:u32)-> u32{var Id=Ij(A.Id,A.Ib,0u,C);let D=Ev(Id);let E=min(~Xd(select(0u,~D,D!=0u),C),Ha(B.Ia));let Gg=Ww(Ha(B.Ia),E,f32(256u/2u));let F=Jp(Gg,f32(256u));Gk(C);for(var G=0u;G < B.Rd*A.Ib;G+=16u){if G!=0u{Id=Ij(A.Id,A.Ib,G,C);}ZE(Gg,Id,A.Ib - G,F);}for(var H=C;H < Bh(B.Oa);H+=256u){let Td=Rm(B.Nb,B.Oa,H);Hk(Gg,Td,Td >= vec4(F));}return Jp(Gg,f32(Zw(k,C))+ 1.0+Cr);}

fn Ox(A:Gh,B:Cg,C:Kb){Is(A,Jq(C.Rb),Uk(B,C.Rb));Is(A,Jq(C.Dc),Uk(B,C.Dc));}

fn XE(A:Gh,B:Cg,C:Zf){var group=C;if group.Y==4294967295u{Hk(A,group.Rb.Rb,group.Rb.Rb >= vec4(B.Fc));}else{if group.Dd!=Zb(Rg){group.Rb=Ue(group.Rb,group.Dd);group.Dc=Ue(group.Dc,group.Dd >> 8u);}Ox(A,B,group.Rb);Ox(A,B,group.Dc);}}

fn NG(A:Pa,B:Fa,k:u32,C:u32)-> vec2<u32>{let D=CG(A,B,k,C);let Gg=Ww(Ha(B.Ia),D,f32(256u));let E=Ef(D);Gk(C);var F=Fh(A,B);loop{F=Wh(F,A,Hd(D),C);for(var G=C;G < F.Lg;G+=256u){XE(Gg,E,Ji(F,A,G));}if Sh(F,C){break;}}let H=Zw(k,C);let I=select(Jp(Gg,f32(H)+ 1.0+Cr),8388609u,H==256u);return min(vec2(I,max(I,Jp(Gg,f32(H)- Cr))),vec2(Ha(B.Ia)));}

const Vj=1024u/2u;

fn Ev(A:Gi)-> u32{return Tm(max(max(A[0],A[1]),max(A[2],A[3])));}

fn Ji(A:We,B:Pa,C:u32)-> Zf{var group:Zf;if C < Bh(A.Oa){group=OH(A.Nb,A.Oa,C);}else{group=KB(B,OA(A,C));}return group;}

const Tv=countTrailingZeros(256u);

var<workgroup> Ig:array<atomic<u32>,256u>;

var<workgroup> Li:array<atomic<u32>,4>;

fn Nj(A:N,B:N,C:N)-> Gd{let D=max(64u - Hj(Bd(B,A)),Tv)- Tv;return Gd(A,B,C,D,4294967295u);}

fn Fp(A:Gd,B:N)-> bool{return !Lb(B,A.Jb)& !Lb(A.Yc,B);}

fn Ds(A:Gd,B:N)-> u32{return Jc(Bd(A.Yc,B),A.Uf).x;}

fn Ut(A:Gd,B:Ed,C:u32)-> Gd{let Ta=Iu(B.Zd,C);if Lb(Ta.Hg,A.Pe)& !Lb(Fb(Ta.Hg,B.Zd),A.Pe){atomicExchange(&Li[0],Ta.Hg.x);atomicExchange(&Li[1],Ta.Hg.y);atomicExchange(&Li[2],C);atomicExchange(&Li[3],B.P);}workgroupBarrier();var D=A;D.Ra=0u;D.Pe=Bd(A.Pe,Ta.Og);if !Lb(Ta.Og,A.Pe){let E=Bd(A.Yc,De(N(atomicLoad(&Li[2]),0u),A.Uf));let F=Uh(Bd(E,A.Jb),Bd(De(Yd,A.Uf),Yd));let G=N(atomicLoad(&Li[0]),atomicLoad(&Li[1]));D=Nj(Bd(E,F),E,Bd(A.Pe,G));D.Ra=atomicLoad(&Li[3]);}return D;}

fn Gk(A:u32){atomicExchange(&Ig[A],0u);workgroupBarrier();}

fn Qx(A:u32)-> Ed{let B=atomicLoad(&Ig[A]);return Ed(B,N(B,0u));}

fn Qj(A:u32,B:u32,C:Ma){let D=Pm(A,B);K[D+32u]= C.x;K[D]= C.y;}

fn OH(A:u32,Oa:u32,B:u32)-> Zf{return Zf(4294967295u,Pm(A,4u*B)+ 32u,Kb(Rm(A,Oa,B),vec4(0u)),Kb());}

fn Fj(A:Zf,B:Cg)-> u32{var Ea:u32;if A.Y==4294967295u{Ea=Cf(A.Rb.Rb >= vec4(B.Fc),0u);}else{Ea=Mq(A,B);}return Ea;}

fn Gj(A:Zf,B:u32)-> Ma{var C:Ma;if A.Y==4294967295u{C=Ma(K[A.Dd+B],Kh(A.Rb.Rb,B));}else{let D=select(A.Rb.Rb,A.Dc.Rb,T(B,8u));let E=select(A.Rb.Dc,A.Dc.Dc,T(B,8u));C=Bb(Zg(Wf(Kh(select(D,E,T(B,4u)),B))),A.Y+B);}return C;}

fn MG(A:Zf,B:u32)-> u32{return select(A.Y,2147483648u|A.Dd,A.Y==4294967295u)+ B;}

fn AJ(A:Pa,B:u32)-> Ma{var C=Bb(Ri(A,B),B);if B >= 2147483648u{C=Ma(K[B - 2147483648u],K[B - 2147483648u - 32u]);}return C;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=Zq(C.Eb,B);Us(U.Ba,C,D,D.Ia,B);}

var<workgroup> Nk:atomic<u32>;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let E=Ch(U.Ba,D);if !Yg(U.Ba,D,E,B){return;}let F=Lp(D.Ct);if B==0u{atomicExchange(&Nk,0u);}let G=Ef(Ha(F.Sa));var H=Fh(E,F);loop{H=Wh(H,E,F.Sa,B);for(var I=B;I < H.Lg;I+=256u){let group=Ji(H,E,I);for(var Ea=Fj(group,G);Ea!=0u;Ea&=Ea - 1u){let at=Gj(group,firstTrailingBit(Ea));if Rh(at,F){Qj(C.Nb,min(atomicAdd(&Nk,1u),C.k - 1u),at);}}}if Sh(H,B){break;}}Yk(D,Cp(F,C.Nb,min(atomicLoad(&Nk),C.k)),B);}

struct Nd{Ba:Oc,Va:array<UD>}

fn CE(A:Gb,B:Hf,Aa:vec4<bool>)-> Gb{var Ro=A;for(var C=Cf(Aa,0u);C!=0u;C&=C - 1u){let D=JH(B,firstTrailingBit(C));Ro=Gb(0u,Pc(Ro.Ta,D),Pc(Ro.Ud,~D));}return Ro;}

fn DE(A:Gb,B:Ul,C:u32,D:vec4<u32>,Aa:vec4<bool>)-> Gb{var E=A;for(var F=Cf(Aa,0u);F!=0u;F&=F - 1u){let Yp=KK(B,Kh(D,firstTrailingBit(F)));E.Ta=Fb(E.Ta,select(LK(Yp,C),N(Yp,0u),C==4294967295u));E.P++;}return E;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}let E=C.Mf;TF(B);var Ga=Wm(D,B);let F=Ga.Vb;let G=Ti(Ga);var H:Ul;if E==1u{Ga=Vg(Ga,Hd(G.Oe));}else if E!=2u{Ga.Sa=Pc(Ga.Sa,Hd(min(F.Oi,Ha(Ga.Ia)+ 1u)));H=RB(Ha(Ga.Ia),F.Oi);Ga.Rd&=u32(F.Oi!=4294967295u);}var Gc:Gb;let I=A.x*256u+B;let J=U.Ba.Sb*256u;let M=(E==1u)|(E==2u);let O=!T(Ga.Ac.y,512u);if M&O&!T(D.Da,1024u)&(Ga.Rd!=0u){Gc=LL(Z,G,I,J,E==2u);Ga.Rd=0u;}let R=Bh(Ga.Oa);for(var Q=I;Q < R+Ga.Rd*Bh(Z.Ua);Q+=J){let Ja=4u*(Q - R);var Qe:Hf;if Q < R{Qe=Mz(Ga.Nb,Ga.Oa,Q);}else if K[Z.Id+Ja/32u]>= Ha(Ga.Sa){Qe=TJ(Z,Ja);}else{continue;}let Ka=LE(Qe,Ga);if !any(Ka){continue;}if(E==4u)|(E==5u){Gc=DE(Gc,H,select(4294967295u,F.Jh,E==5u),Qe.Td,Ka);continue;}if E==3u{Gc=CE(Gc,Qe,Ka&(Qe.Wa!=vec4(F.Mh)));}else{Gc=Tw(Gc,select(vec4(1073741824u),EF(G,Qe.Td),Ka),E==2u);Gc.P+=Cl(vec4<u32>(Ka));}}Gc=Cz(E,Gc,B);if B==0u{WK(D.Gc+A.x*5u,Gc);}}















struct Ve{Qh:u32,Lc:u32,Xu:u32,DL:u32,VE:u32}

struct UD{Eb:Yb,Mf:u32,SE:Ve}

struct Gb{P:u32,Ta:vec2<u32>,Ud:vec2<u32>}



fn WK(A:u32,B:Gb){K[A+0u]= B.P;K[A+1u]= B.Ta.x;K[A+2u]= B.Ta.y;K[A+3u]= B.Ud.x;K[A+4u]= B.Ud.y;}

fn Cn(A:Pa,B:u32)-> vec4<u32>{let C=min(vec3((A.S+B)/ 2u)+ Fd.xyz,vec3((A.S+A.Ua - 1u)/ 2u));let D=vec3(Ah(C.x),Ah(C.y),Ah(C.z));return Mn(select(D.xy,(D.xy >> vec2(16u))|(D.yz << vec2(16u)),A.S%2u==1u));}

fn Rt(A:vec4<u32>)-> u32{return min(min(A.x,A.y),min(A.z,A.w));}

fn Cl(A:vec4<u32>)-> u32{return A.x+A.y+A.z+A.w;}

var<workgroup> VB:array<u32,256u>;

fn TF(A:u32){VB[A]= WA(A);workgroupBarrier();}

fn Eq(A:u32)-> N{return SC(RA(VB[UB(A)],A));}

fn WJ(Ad:vec4<u32>,A:i32)-> vec4<u32>{const YC=Fi >>(Aj+1u);let B=Ad&vec4(~2147483648u);let C=max(B >> vec4(Aj),vec4(1u))- 1u;let D=B -(C << vec4(Aj));let E=vec4<i32>(C)+(A+1 - i32(YC+Aj));let F=(D << vec4<u32>(clamp(E,vec4(0),vec4(31))))>> vec4<u32>(clamp(-E,vec4(0),vec4(31)));return select(F,0u - F,Ad >= vec4(2147483648u));}

fn Sp(A:Hc,B:u32,C:bool)-> u32{return select(1073741824u,u32(Vh(i32(min(A.Fy - B,~2147483648u)),A.Xa.Ya)),C);}

fn LL(Z:Pa,A:Hc,B:u32,C:u32,D:bool)-> Gb{let E=Ef(A.Oe);var F:Gb;for(var G=4u*B;G < Z.Ua;G+=4u*C){var Ad=Cn(Z,G);if(Z.MC==0u)|(G+4u > Z.Ua){Ad=select(vec4(Ag),Ad,Wd(Tn(Z,G),0u));}let H=Uk(E,Ad);let I=WJ(Ad,A.Uf);let J=vec4(Sp(A,I.x,H.x),Sp(A,I.y,H.y),Sp(A,I.z,H.z),Sp(A,I.w,H.w));F=Tw(F,J,D);if D{F.P+=Cl(vec4<u32>(Ad!=vec4(Ag)));}}return F;}

fn NH(A:vec4<u32>,B:vec4<u32>)-> N{const Yi=vec4(16u);const Ml=vec4(65535u);let C=(A >> Yi)*(B&Ml)+(((A&Ml)*(B&Ml))>> Yi);let D=(A&Ml)*(B >> Yi)+(C&Ml);let E=Cl((A >> Yi)*(B >> Yi)+(C >> Yi)+(D >> Yi));let F=Cl(D&vec4(65280u))>>(24u - 16u);return Fb(De(N(E,0u),32u - 24u),N(F,0u));}

fn Tw(A:Gb,B:vec4<u32>,C:bool)-> Gb{var D=A;let Md=array(Eq(B.x),Eq(B.y),Eq(B.z),Eq(B.w));D.Ta=Fb(Fb(D.Ta,Fb(Md[0],Md[1])),Fb(Md[2],Md[3]));if C{D.Ud=Fb(D.Ud,NH(vec4(Md[0].x,Md[1].x,Md[2].x,Md[3].x),B));let E=vec4(Md[0].y,Md[1].y,Md[2].y,Md[3].y);if any(E!=vec4(0u)){let F=Fb(Bf(E.x,B.x),Bf(E.y,B.y));let G=Fb(Bf(E.z,B.z),Bf(E.w,B.w));D.Ud=Fb(D.Ud,De(Fb(F,G),32u - 24u));}}return D;}

fn Ti(A:Fa)-> Hc{return LB(Ha(A.Ia),A.Xa);}

fn LB(A:u32,B:W)-> Hc{return Vu(A,B,Qm(A,GA(B)));}

fn EF(A:Hc,B:vec4<u32>)-> vec4<u32>{return vec4(Le(A,B.x),Le(A,B.y),Le(A,B.z),Le(A,B.w));}

struct Ul{Ia:u32,Uf:i32}

fn RB(A:u32,B:u32)-> Ul{let C=Df(Qc(A),Qc(B));return Ul(A,select(-1 - C.Hb,0,C.Ya==0u));}

fn KK(A:Ul,B:u32)-> u32{return Mj(A.Ia,A.Uf)- Mj(B,A.Uf);}

fn LK(A:u32,B:u32)-> N{let C=Hi(A,B);return Jc(Bf(C,C),19u);}

fn TJ(A:Pa,B:u32)-> Hf{let C=Wd(Tn(A,B),0u);let D=Cn(A,B);let E=vec4(Zg(Wf(D.x)),Zg(Wf(D.y)),Zg(Wf(D.z)),Zg(Wf(D.w)));let F=vec4(Bb(0u,B).x)-(Fd << vec4(12u));return Hf(F,select(vec4(0u),E,C));}

fn JH(A:Hf,B:u32)-> Ma{return Ma(Kh(A.Wa,B),Kh(A.Td,B));}

fn Iq(A:Hf,B:Ma)-> vec4<bool>{return A.Td >= select(vec4(B.y),vec4(B.y+1u),A.Wa < vec4(B.x));}

fn XA(A:Hf,B:Ma)-> vec4<bool>{return A.Td >= select(vec4(B.y),vec4(B.y+1u),A.Wa <= vec4(B.x));}

fn LE(A:Hf,Ga:Fa)-> vec4<bool>{let B=A.Td - Ha(Ga.Sa);let C=Ha(Ga.Ia)- Ha(Ga.Sa);var D=B < vec4(C);if(Rt(min(B,B^vec4(C)))== 0u)|(Ga.Mh!=4294967295u)| Lb(Ga.Ia,Ga.Sa){D=Iq(A,Ga.Sa)& !XA(A,Ga.Ia)&(A.Wa!=vec4(Ga.Mh));}return D;}

fn Cz(A:u32,B:Gb,C:u32)-> Gb{var Gc:Gb;if A==3u{Gc.Ta=Ci(B.Ta,0u,C).xy;Gc.Ud=Ci(B.Ud,0u,C).xy;}else if A!=0u{Gc.Ta=Di(B.Ta,C);if A!=1u{Gc.Ud=Di(B.Ud,C);Gc.P=Di(N(B.P,0u),C).x;}}return Gc;}

fn KI(A:Wj,B:Db,C:u32,D:u32)-> u32{let V=B.Qa.V;let E=B.Ke;let F=V - E.Ga;let G=select(0u,D - min(D,E.Pu),C < E.Ga);let H=(C < E.Ga)&(E.Pu==0u);let I=min(min(V - C,B.Ab.Mt),select(4294967295u,F+G,H));var J=select(1u,max(G,1u),F==0u);var M=true;while(M){J+=select(0u,G,J==F);M=J < I;if M{let O=min(select(I,min(F,I),J < F)- J,4u);let R=V - 1u - J - min(Fd,vec4(O - 1u));let Q=Cf(Hv(A.Ca,R)!= Hv(A.Ca,R - C),0u);J+=min(firstTrailingBit(Q),O);M=Q==0u;}}return min(J,I);}

fn Fl(A:Wj,B:u32,Dc:u32)-> u32{return Ng(A.Ca,B - min(Dc,B));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let X=Af(C.Ca);let V=X.Qa.V;let D=vec4(A.x*1024u+4u*B+1u)+ Fd;let E=min(X.Ab.Ot,V+C.Th);if Sd()|(D.x > E){return;}let F=C.Cd.Yz+D - 1u;let G=vec4(atomicLoad(&Aa[F.x]),atomicLoad(&Aa[F.y]),atomicLoad(&Aa[F.z]),atomicLoad(&Aa[F.w]));let H=vec4(Fl(C,V,D.x+1u),Fl(C,V,D.y+1u),Fl(C,V,D.z+1u),Fl(C,V,D.w+1u));let I=vec4(Fl(C,V,D.x),H.xyz);let J=(H==vec4(Fl(C,V,1u)))&(D < vec4(V));let M=(X.Ab.Vt==1u)|(X.Ab.Po==0u);let O=(J|(G!=vec4(0u))| vec4(M))&(D <= vec4(E));var R=vec2(4294967295u,0u);for(var Q=Cf(O,0u);Q!=0u;Q&=Q - 1u){let Ja=firstTrailingBit(Q);let Ka=D.x+Ja;var Tb=0u;if T(Cf(J,0u),1u << Ja){Tb=KI(C,X,Ka,Kh(G,Ja));}atomicStore(&Aa[F.x+Ja],Tb);let Pi=vec2(Kh(I,Ja),IB(X.Ab,V,Ka,Tb));if(C.Kf==0u)&(Ka <= V)&(Pi.y > select(0u,R.y,Pi.x==R.x)){Nt(C,U.Ba.Ua,0u,Pi.x,Pi.y);R=Pi;}}}



struct Nd{Ba:Oc,Va:array<Rr>}

fn Tz(A:Hc,B:u32,C:W)-> u32{return Kk(select(Lt(A,B,C),0u,B==0u));}

fn ZJ(A:Rr,B:Pa)-> Ma{let C=select(A.Y,K[A.Eb.Wa+3u],T(A.Eb.Da,8u));return Bb(Ri(B,C),C);}

fn Oz(A:Rr,at:Ma,B:u32){if T(A.Eb.Da,16384u){K[A.Nb+Ff(at)]= B;}else{UK(A.Nb+atomicAdd(&Nk,1u)* 3u,Hw(at,B));}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let E=Ch(U.Ba,D);if !Yg(U.Ba,D,E,B){return;}let F=ZJ(C,E);var G=Wm(D,B);let H=Ti(G);var I:Gb;if T(D.Da,4096u){I.Ta=EJ(D,H,B);}else{I=CA(U.Ba,D,select(1u,2u,T(D.Da,67108864u)),B);}let Og=Pk(I.Ta);if T(D.Da,67108864u)&(B==0u){K[C.Ph+4u]= Kk(Lj(Re(Ps(I.Ta,I.Ud),Jr)));}if B==0u{atomicExchange(&Nk,0u);}var Wg=G.Pg;var J=T(D.Da,8388608u);if J{Wg=F;}else if !T(D.Da,1u){let M=Rz(D.Xh);J=Xg(M);if T(D.Da,4096u){Wg=Bb(Ri(E,Rn(M)),Rn(M));}}if !J{G=Cp(G,G.Nb,0u);}var Oa=G;if C.Hy!=4294967295u{Oa=Lp(C.Hy);}var O=select(Oa.Sa,Fb(G.Ia,Yd),(C.Gl==0u)| !J);workgroupBarrier();let R=select(0u,Oa.Oa,Oa.Rd==0u);for(var Q=B;Q < R+2u;Q+=256u){var at=select(Wg,F,Q > R);if Q < R{at=Mp(Oa.Nb,Q);}let Pd=Tz(H,Ha(at),Og);if Q >= R{K[C.Ph+select(0u,2u,Q > R)]= Pd;}else if Rh(at,G)& !Lb(at,O){Oz(C,at,Pd);}}O=select(O,Fb(G.Ia,Yd),Oa.Rd==0u);let Ja=select(O,Pc(Wg,G.Sa),J&T(D.Da,8192u));let Ka=Uh(O,Ja);let Tb=Ef(Ha(Ka));var Ub=0u;var Ob=Fh(E,G);loop{Ob=Wh(Ob,E,Ka,B);for(var Q=B;Q < Ob.Lg;Q+=256u){let group=Ji(Ob,E,Q);for(var Ea=Fj(group,Tb);Ea!=0u;Ea&=Ea - 1u){let at=Gj(group,firstTrailingBit(Ea));let Ne=Rh(at,G);Ub+=u32(Ne&!Lb(at,Ja));if Ne&!Lb(at,O){Oz(C,at,Tz(H,Ha(at),Og));}}}if Sh(Ob,B){break;}}Ub=Di(N(Ub,0u),B).x;if B==0u{K[C.Ph+1u]= Ub+u32(Ha(Wg)== 0u);K[C.Ph+3u]= u32(all(F==G.Ia));K[C.Ph+5u]= atomicLoad(&Nk);if T(D.Da,1u){Uq(D.Xh,Tc(0u,G.Ac.y&~255u,0u,0u));}}}













struct Rr{Eb:Yb,Ph:u32,Nb:u32,Gl:u32,Hy:u32,Y:u32}



fn XH(A:u32)-> Gb{return Gb(K[A+0u],vec2<u32>(K[A+1u],K[A+2u]),vec2<u32>(K[A+3u],K[A+4u]));}













struct Hw{Bb:vec2<u32>,Lt:u32}



fn UK(A:u32,B:Hw){K[A+0u]= B.Bb.x;K[A+1u]= B.Bb.y;K[A+2u]= B.Lt;}

fn DC(A:Hc,Fc:u32,B:W)-> W{return Si(Re(Df(Qc(A.Ia),Qc(Fc)),A.Xa),B);}

fn Lt(A:Hc,B:u32,C:W)-> u32{return Lj(Re(Nu(DC(A,B,C)),Jr));}

const Jr=W(2977044472u,-32,0u);

fn Lj(A:W)-> u32{return EB(A,false);}

fn Oo(A:vec2<u32>,B:u32)-> vec2<u32>{let C=B - A.y;let D=A.y >= C;return vec2(A.x*2u+u32(D),select(A.y*2u,A.y - C,D));}

fn No(A:vec2<u32>,B:u32)-> vec2<u32>{return Oo(Oo(Oo(Oo(A,B),B),B),B);}

fn Ux(A:vec2<u32>,B:u32)-> vec2<u32>{return No(No(No(No(A,B),B),B),B);}

fn FF(A:u32,B:u32)-> vec2<u32>{return Ux(Ux(vec2(0u,A),B),B);}

fn Xk(A:W,B:W)-> W{let C=u32(A.Ya >= B.Ya);let D=FF(A.Ya - C*B.Ya,B.Ya);let E=N((D.x << 1u)| u32(D.y!=0u),(C << 1u)|(D.x >> 31u));return Zh(Ce(E,A.Hb - B.Hb - 33),A.Sc!=B.Sc);}



fn EJ(A:Yb,B:Hc,C:u32)-> N{var Nc=Na;if C < A.Dh{let D=Ha(Jt(A.Tg+C*4u).Ia);let E=De(N(K[A.Gc+2u*C],0u),12u);let Ta=Fb(E,N(K[A.Gc+2u*C+1u]- E.x,0u));let Sb=To(Le(B,D));let F=Tt(Ta,Sb.x);const Vv=2u*30u - 43u;Nc=Jc(N(Jc(F.xy,Vv).x,Jc(F.yz,Vv).x),min(Sb.y,63u));}return Di(Nc,C);}

fn En(A:W)-> W{let B=A.Hb+32;let C=Zh(Wk(u32(abs(B))),B < 0);return Df(C,Ce(Tp(N(0u,A.Ya)),-i32(58u)));}

fn CA(A:Oc,B:Yb,C:u32,D:u32)-> Gb{var E:Gb;if D < A.Sb{E=XH(B.Gc+D*5u);}return Cz(C,E,D);}

fn BA(A:N,B:N)-> W{return Xk(Ce(B,0),Ce(A,0));}

fn Pk(A:N)-> W{return En(Ce(A,-i32(43u)));}

fn Ps(A:N,B:N)-> W{return Si(Pk(A),BA(A,B));}

struct Nd{Ba:Oc,Va:array<XD>}

@group(1)@binding(0)var<storage,read_write> MA:array<u32>;

@group(1)@binding(1)var<storage,read_write> NI:array<u32>;

@group(1)@binding(2)var<storage,read_write> Nx:u32;

@compute @workgroup_size(256u)fn main(@builtin(global_invocation_id)A:vec3<u32>){let B=U.Va[0];let C=Nx;if(C!=0u)&(C!=Ui){return;}for(var D=A.x;D < B.P;D+=B.EL){NI[D]= MA[D];}if A.x==1u{Nx=Ui;if B.DH!=0u{MA[1u]= Ui;}}}

struct XD{P:u32,EL:u32,DH:u32}

struct Nd{Ba:Oc,Va:array<YD>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];if B < 5u{Xe[C.S+B]= L[C.Ca+B];}let D=min((L[C.Ca+1u]+ 256u - 1u)/ 256u,C.Of)* 512u;for(var E=B;E < D;E+=256u){let F=L[C.Ca+88u+E/512u];Xe[C.S+5u+E]= Of[F+E%512u];}}



struct YD{Ca:u32,S:u32,Of:u32}



struct Nd{Ba:Oc,Va:array<Ge>}

const Il=32u/8u;

var<workgroup> LA:array<array<u32,Il>,256u>;

fn Pt(A:vec4<i32>)-> i32{return max(max(A.x,A.y),max(A.z,A.w));}

fn Oq(A:Kb)-> i32{return Pt(max(vec4<i32>(A.Rb),vec4<i32>(A.Dc)));}

fn PB(a:Kb,A:Kb,B:Kb,C:Kb)-> vec4<i32>{return vec4(Oq(a),Oq(A),Oq(B),Oq(C));}

fn Yq(A:Kb)-> u32{return Rt(min(A.Rb,A.Dc));}

fn NC(A:Kb,B:Kb)-> u32{return Tm(max(max(A.Rb,A.Dc),max(B.Rb,B.Dc)));}

fn Jk(A:i32,B:u32)-> u32{return select(B,u32(A),A >= 0);}

fn Vm(A:u32)-> u32{return Vi(A/Il)>>(A%Il*8u);}

fn Kn(A:u32,B:u32){LA[A/Il][A%Il]= B;}

fn XJ(A:Pa,B:u32,C:u32)-> u32{var D=0u;for(var E=C;E < 8192u/8u;E+=256u){var F=Ag;for(var G=0u;G < 8u;G++){let H=B+E*8u+G;let Ad=Lu(A,H);if((Ad&~2147483648u)<= Fi)& T(Vm(E),1u << G){F=Jk(max(i32(F),i32(Ad)),min(F,Ad));}D=max(D,select(0u,~H,UG(Ad)&(H < A.Ua)));}Kn(E,F);}return D;}

fn Qv(A:Ge,B:Pa,C:u32)-> u32{let D=min(C,(B.Ua - 1u)/ 32u);var La=Nh(B,C*32u);if A.Eb.Dd!=4294967295u{La&=Xl(A,D);if A.Cd.Pd!=4294967295u{La&=~atomicLoad(&Aa[A.Cd.Pd+D]);}K[A.Eb.Dd+C]= La;}return La;}

fn ZF(A:Pa,B:u32,C:Ma,D:u32)-> Ma{var E=0u;if D < 32u{let F=Ff(C)+ D;let G=T(Vi((F - B)/ 32u),1u << D);E=select(0u,~F,G&(Ri(A,F)== Ha(C)));}return Bb(Ha(C),~Xd(E,D));}

fn Wo(A:Kb)-> Kb{return Kb(min(A.Rb,vec4(Do)),min(A.Dc,vec4(Do)));}

fn Kq(A:Kb,B:f32,C:f32)-> f32{return Jm(Ru(A.Rb,B,C)+ Ru(A.Dc,B,C));}

alias Zj=array<Kb,4>;

fn Iv(A:Yb,B:Pa,C:Xb,Ad:Zj,D:u32,E:u32,F:u32)-> Od{let G=E*8192u;let Jg=E*256u+F;var a=Ad[0];var H=Ad[1];var I=Ad[2];var d=Ad[3];var J=PB(a,H,I,d);var M=max(NC(a,H),NC(I,d));let O=(Pt(J)< i32(Fi))&(M <= Ag);Nq(D,F);Uj(F);workgroupBarrier();let R=B.Ua - G;if(A.Dd!=4294967295u)|((R < 8192u)&(R%8u!=0u)){a=Ue(a,Vm(F));H=Ue(H,Vm(F+256u));I=Ue(I,Vm(F+2u*256u));d=Ue(d,Vm(F+3u*256u));J=PB(a,H,I,d);M=Ag;}let Q=(vec4(F)+ Fd*256u)* 8u < vec4(R);Kn(F,select(Ag,Jk(J.x,Yq(a)),Q.x));Kn(F+256u,select(Ag,Jk(J.y,Yq(H)),Q.y));Kn(F+2u*256u,select(Ag,Jk(J.z,Yq(I)),Q.z));Kn(F+3u*256u,select(Ag,Jk(J.w,Yq(d)),Q.w));var Ja=0u;if !O{Ja=XJ(B,G,F);}workgroupBarrier();let Aq=LA[F];let Ka=vec4(Aq[0],Aq[1],Aq[2],Aq[3]);let AA=Zg(Wf(Jk(Pt(vec4<i32>(Ka)),Rt(Ka))));if !T(A.Da,65536u){K[A.Id+Jg]= AA;}if A.Rc!=4294967295u{K[A.Rc+Jg]= PE(Vk(C,0u+Jg));}let Tb=Pp(Bb(AA,Jg*32u),Ja);var Ub=Tb.xy;if T(A.Da,64u){Ub=ZF(B,G,Ub,F);}var Ob=0.0;if T(A.Da,2048u){let Ne=bitcast<f32>(Kk(max(Ha(Ub),8388609u)));let Xa=Iy(A.Xa);if M > Do{a=Wo(a);H=Wo(H);I=Wo(I);d=Wo(d);}let Ok=vec4(Kq(a,Ne,Xa),Kq(H,Ne,Xa),Kq(I,Ne,Xa),Kq(d,Ne,Xa));Ob=VC(Jm(select(vec4(0.0),Ok,Q)),F);}return Od(Ub,Tb.z,bitcast<u32>(Ob));}

fn Wu(A:Ge,B:Pa,C:Xb,Mb:u32,D:u32)-> Od{let E=Mb*8192u+D*8u;let F=Zj(Ld(B,E),Ld(B,E+256u*8u),Ld(B,E+2u*256u*8u),Ld(B,E+3u*256u*8u));let G=Qv(A,B,Mb*256u+D);let H=Iv(A.Eb,B,C,F,G,Mb,D);return H;}

fn FE(A:Ge,B:Db,C:Cb,D:u32,E:Pa,F:u32,G:u32)-> Od{let H=HE(A,B,C,D,E,G);var I=Na;let J=(A.Eb.Dh - E.Ib - u32(T(A.Eb.Da,16777216u)))* 256u;for(var M=F*256u+G;M < B.Ke.If;M+=J){let O=GE(A,B,E,H,M);Qj(A.Eb.Vl,M,O);I=Pc(I,O);}return Od(Ci(I,0u,G).xy,0u,0u);}

fn IH(A:Ge,Ee:Uc,B:bool){if !B&T(A.Eb.Da,128u){BC(A.Ca+17u,Ee);}else{let C=A.Eb.Wa+9u;K[C+0u]= Ee.Te;K[C+1u]= Ee.Eg;K[C+2u]= Ee.Mi;}}

fn HJ(A:Ge,B:Db,Ze:Cb,C:bool,D:u32)-> Od{let E=A.Eb;var Ee=Uc(Ye(Ze),0u,0u);if T(E.Da,33554432u){Ee=Ts(B,Ze,D);storageBarrier();if D==0u{IH(A,Ee,C);}}if T(E.Da,134217728u)&(A.Xc==0u){GH(E,A.Ca,B,!C,D);}var F:Od;if T(E.Da,524288u){F=UF(E,B,Ze,Ee,U.Ba.Ua,D);}if T(E.Da,32768u){CI(E,Ze,B,Ee,D);}return F;}

fn TB(A:Ge,B:Db,C:Cb,D:u32,E:u32,F:bool)-> Rl{let G=A.Eb;var H=!F&(T(G.Da,1u)|(Au(B,D)== 0u));if T(G.Da,2u){H&=(K[G.Wa+4u]| K[G.Wa+5u])== 0u;}var mu=Sx(B,B.Qa.mu);if T(G.Da,32u)&(A.Xc > 0u){let I=A.Xc - XI(C.Wa,A.Xc - 1u);mu=K[G.Xh - I*4u+2u];}return Rl(u32(H),E,mu,select(0u,B.Ke.If,A.Cd.Pd!=4294967295u));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}if A.x >= D.Dh{return;}let E=(A.x==0u)&(B==256u - 1u);var X:Db;var Wb=false;if E|(A.x >= U.Ba.Ib){Wb=Sd();X=Af(C.Ca);X.Ke.If=select(X.Ke.If,0u,Wb);}else{X.Qa.V=L[C.Ca+1u];X.Qa.Ic=L[C.Ca+3u];}var Ze=Cb(C.Ca,X.Qa.V,D.Wa,Na);var F=X.Qa.V - X.Qa.Ic;var G=0u;if C.Xc > 0u{Ze.Wa-=C.Xc*12u;Ze.Hh=Yl(Ze.Wa,C.Xc);G=Em(Ze);F+=G;DK(Ze,B);}var Vc:Od;if A.x < U.Ba.Ib{Vc=Wu(C,Z,Xb(N(D.Zu,D.Yu),F),A.x,B);}else if T(D.Da,16777216u)&(A.x+1u==D.Dh){Vc=HJ(C,X,Ze,Wb,B);}else{Vc=FE(C,X,Ze,G,Z,A.x - U.Ba.Ib,B);}if B==0u{Gv(D.Tg+A.x*4u,Vc);}if E{AC(D.Ai,TB(C,X,Ze,G,F,Wb));Yt(Wb);}}































struct Yj{Bb:u32,S:u32}

struct Ge{Eb:Yb,Ca:u32,Xc:u32,Ie:u32,Oy:u32,Sk:Yj,Cd:Bg,Qi:u32,Hq:u32,DJ:u32,FJ:u32}

struct Or{Nc:vec2<u32>,TI:u32,P:u32}















fn AC(A:u32,B:Rl){K[A+0u]= B.Az;K[A+1u]= B.Kd;K[A+2u]= B.mu;K[A+3u]= B.Vl;}







fn Gv(A:u32,B:Od){K[A+0u]= B.Ia.x;K[A+1u]= B.Ia.y;K[A+2u]= B.Bs;K[A+3u]= B.Nc;}

fn UG(A:u32)-> bool{return((A&~2147483648u)>= Fi)&(A!=Ag);}

fn XI(A:u32,B:u32)-> u32{return K[A+B*12u+2u]+ 1u;}

var<workgroup> MB:array<u32,64u>;

fn DK(A:Cb,B:u32){if B < Em(A){MB[B]= Ms(A.Wa,Zt(A.Hh,B));}workgroupBarrier();}

fn Av(A:Cb,B:u32)-> u32{return MB[B];}

var<workgroup> UC:array<vec3<u32>,64u>;

fn QH(A:Cb,B:Db,C:u32){if C < Em(A){let D=A.V+C;let E=B.Ab.Cq;var F=vec3(Mg(A,D),4294967295u,0u);if An(B,D+1u)> An(B,D){F.y=Mg(A,D - E);F.z=u32(Et(B,D - E));}UC[C]= F;}workgroupBarrier();}

fn Dv(A:Db,B:Cb)-> u32{let C=A.Ke.Lh&B.Hh;let D=Jc(B.Hh,(63u - Hj(C))& 63u);return select(Ye(B)- A.Ke.Ki,Dj(D)- 1u,any(C!=Na));}

@group(2)@binding(2)var<storage,read> TG:array<u32>;

@group(2)@binding(3)var<storage,read> CF:array<u32>;

fn Xl(A:Ge,B:u32)-> u32{var La=4294967295u;if A.Ie!=4294967295u{La=L[A.Ie+B];}if A.Oy!=4294967295u{La&=K[A.Oy+B];}if A.Sk.Bb==1u{La&=TG[A.Sk.S+B];}else if A.Sk.Bb==2u{La&=CF[A.Sk.S+B];}else if A.Sk.Bb==3u{La&=K[A.Sk.S+B];}return La;}

fn HI(A:Ge,B:Db,C:u32,D:Pa,E:u32)-> bool{var F=C < B.Ab.St;if T(A.Eb.Da,1048576u){let Xi=B.Ab.Pj;var G=0u;for(var H=E;F&(H*32u < D.Ua);H+=256u){G+=countOneBits(Xl(A,H)& Nh(D,H*32u));}for(var I=E;F&(I < Xi.P);I+=256u){let J=L[Xi.S+I];G-=(Xl(A,J/32u)>>(J%32u))& 1u;}F=Di(N(G,0u),E).x!=0u;}return F;}

fn UH(A:u32)-> Or{let B=N(atomicLoad(&Aa[A+0u]),atomicLoad(&Aa[A+0u+1u]));return Or(B,atomicLoad(&Aa[A+2u]),atomicLoad(&Aa[A+3u]));}

struct Br{BF:u32,Dv:u32,GI:u32}

fn HE(A:Ge,B:Db,C:Cb,D:u32,E:Pa,F:u32)-> Br{var G=C.V - B.Ke.Ki;if A.Xc > 0u{QH(C,B,F);G=Dv(B,C);}if B.Ab.Sq.P!=0u{G=min(G,C.V+D - atomicLoad(&Aa[A.Cd.Fv+A.Xc]));}let H=C.V+D - B.Qa.Ic;let Xi=select(0u,Aw,HI(A,B,H,E,F));NB(Px(B.Ab.Bq,F),F);return Br(D,G,Xi|select(0u,Bw,H==B.Ab.ZK));}

fn GE(A:Ge,B:Db,C:Pa,D:Br,E:u32)-> Ma{let F=B.Ab;let G=atomicLoad(&Aa[Jf(A.Cd,E,0u)]);let H=G&Nw;var Fc=Ri(C,H);var I=0u;var J=0u;if F.Cq!=0u{I=atomicLoad(&Aa[Jf(A.Cd,E,2u)]);J=atomicLoad(&Aa[Jf(A.Cd,E,3u)]);}var M=0u;if A.Qi!=4294967295u{M=atomicLoad(&Aa[A.Qi+E]);}var O=(Fc==0u)|(M==4294967295u)| T(G,D.GI)| !T(Xl(A,H/32u),1u <<(H%32u));for(var R=0u;R < D.BF;R++){let Q=UC[R];I+=u32(Q.x==H)- u32(Q.y==H);J+=u32(Q.x==H)- select(0u,Q.z,Q.y==H);}if E < F.Zl.P{let Ja=L[F.Zl.S+2u*E+1u];O|=Ja==0u;Fc=Rs(Fc,Ja);}if I!=0u{var Ka:u32;if F.Ks.Ty==0u{Ka=Vi(J%256u);if J >= 256u{Ka=Px(F.Bq,J);}}else{let Tb=UH(JA(A.Cd,A.Qi,E));Ka=AF(F.Bq,F.Ks,Tb,J);}Fc=Ay(KE(F.Bq,Fc),Ka);}let Ub=min(M - 1u,D.Dv);if(M!=0u)&(Ub >= F.Po)& !T(G,Zv){Fc=Ay(Fc,L[F.IF+min(Ub - F.Po,255u)]);}return Bb(select(Fc,0u,O),H);}

fn PE(A:N)-> u32{return(Wt(A.y)|(2u*32u - 1u))+ 1u+A.x%32u;}

const Do=3347046400u;

fn ME(A:Db,B:Cb,C:Uc,D:u32)-> u32{var Y=4294967295u;if(D < A.Ab.Rk.P)&((D==0u)| Om(C)){let Ra=Hn(A.Ab.Rk,D);let E=select(C.Eg,0u,D==0u);if So(B,E,C.Te,Pb(Ra.S,Ra.P - 1u)){Y=L[Ra.S+Ra.P - 1u];}}return Y;}

fn IE(A:Yb,B:Cc,C:u32)-> bool{let D=Lv(B,C,2147483648u);return Ry(A,0u,C)|((D.x==D.y)& !Ep(B.Pj,C));}

fn GH(A:Yb,B:u32,C:Db,D:bool,E:u32){let F=PC(A);let G=K[F+2u];let H=C.Qa.V/32u%4u;if D&(E < 138u){L[G+H*138u+E]= K[F+3u+E];}let I=256u - 1u - E;if D&(I < 4u)&(I!=H){let J=G+I*138u+0u;L[J]= select(L[J],0u,L[J]> C.Fu);}storageBarrier();if D&(E==0u){L[B+20u]= C.Qa.V;}}

fn NJ(A:Cb,B:Db,C:u32)-> u32{let D=Ye(A);let E=C*(B.Ab.YI - 1u)- 1u;var F=E+C <= D - B.Qa.Ic;for(var G=0u;F&(G < E);G+=4u){let H=D - min(vec4(G+1u)+ Fd,vec4(E));F=all(Bp(A,H)== Bp(A,H - C));}var Y=4294967295u;if F{Y=Mg(A,D - C);}return Y;}

fn CI(A:Yb,B:Cb,C:Db,D:Uc,E:u32){let F=C.Ab;let G=Op(A);let H=Vw(D,C);if E <= 64u{atomicExchange(&Hm[E],0u);}workgroupBarrier();if T(A.Da,262144u){let I=256u - u32(C.Qa.Bc==0u);let J=Cy(B,F,min(D.Te - H,I),E);if J!=0u{atomicMax(&Hm[64u],J);}}let Za=F.XB;for(var M=E;M < UA(Za);M+=256u){let Jd=Lx(B,H,Za,M);if Jd.Tx{atomicOr(&Hm[32u+Jd.Tf/32u],1u <<(Jd.Tf%32u));}}for(var M=E;M < F.SA;M+=256u){K[G+73u+M]= NJ(B,C,F.EK+M);}if E < 6u{K[G+66u+E]= ME(C,B,D,E);}workgroupBarrier();if E <= 65u{K[G+E]= select(atomicLoad(&Hm[min(E,64u)]),u32(Om(D)),E > 64u);}}

fn KF(A:Cc,B:Cb,C:Uc,D:u32)-> bool{var E=0u;var F=1u;for(var G=1u;G <= min(C.Te - C.Eg,3u);G++){let Y=Mg(B,C.Te - G);let H=select(vec2(0u),Vq(A,min(Y,D - 1u)),Y < D);for(var I=H.y;(I > H.x)&(F==1u)&(E < 3u);I--){F=31u - firstLeadingBit(~(Kv(I - 1u)<< 24u));E++;}}return(F > E)&(E!=0u);}

fn XG(A:Db,B:Cb,C:Uc,D:u32,E:u32)-> bool{let F=A.Ab;let G=C.Te;let H=C.Eg+F.JC;var Wx=So(B,select(C.Eg,H,F.QG!=0u),G,Pb(F.Mv.S,D));if(D==0u)&(F.El!=4294967295u)&(G - max(H,A.Qa.Ic)< 3u){Wx=!KF(F,B,C,E);}return Wx;}

fn UF(A:Yb,B:Db,C:Cb,D:Uc,E:u32,F:u32)-> Od{const Zi=32u - 12u;let G=B.Ab;let H=D.Te;var Kg=0u;for(var I=F;I < G.Ej.P;I+=256u){let J=G.Ej.S+2u*I;Kg=select(Kg,(1u << Zi)| L[J+1u],L[J]== H - B.Qa.Ic);}if Om(D)&(H - D.Eg >= G.JC)&(F < G.Mv.P){if XG(B,C,D,F,E){Kg=((F+2u)<< Zi)| L[G.Mv.S+F];}}Kg=Xd(Kg,F);let M=Kg&Zb(Zi);if F==0u{Qj(A.Tg+A.Dh*4u,0u,Bb(2147483648u,M));}var O=4294967295u;if T(A.Da,134217728u)&(Kg!=0u){O=select(4294967294u,O,IE(A,G,M));}return Od(select(Na,Bb(O,M),Kg!=0u),0u,0u);}

fn Rs(A:u32,B:u32)-> u32{let C=vec2(Hi(A,2147483648u),Hi(B,2147483648u));let D=Gm(max(C.x,C.y));let E=Gm(min(C.x,C.y));let F=min(D.y - E.y,31u);let G=(E.x << 7u)>> F;let H=G|u32((G << F)!=(E.x << 7u));let I=(D.x << 7u)+ select(H,0u - H,(A^B)>= 2147483648u);let J=select(A,B,C.x < C.y)< 2147483648u;return Lj(Zh(Dn(I,i32(D.y)- 157),J));}

fn Ay(A:u32,b:u32)-> u32{return Rs(A,0u - b);}

fn KE(A:Ol,Fc:u32)-> u32{let B=Qc(Fc);let C=A.OJ;let D=Fc > 2147483648u;let E=Bf(B.Ya,select(C.Ya,A.MJ,D));let F=E.y >> 4u;let G=C.Ya >> 8u;let Qu=(B.Ya << 19u)- F*G;let H=2u*(F+u32(Qu >= G))+ u32((Qu!=0u)&(Qu!=G));let La=select(E.y|u32(E.x!=0u),H,D);let I=B.Hb+select(C.Hb+32,-C.Hb - 28,D);return Lj(Zh(Dn(La,I),!D));}

fn Px(A:Ol,P:u32)-> u32{let B=Wk(P);let C=Bf(A.Xo.Ya,B.Ya);let D=Dn(C.y|u32(C.x!=0u),A.Xo.Hb+B.Hb+32);let E=Rs(A.YA,Lj(Zh(D,A.Xo.Sc!=0u)));return select(2147483648u,E,P!=0u);}

fn AF(A:Ol,B:Xn,C:Or,D:u32)-> u32{var E=N(0u,1u <<(43u - 32u));var F=C.Nc;if B.SI!=0u{E=select(Uw(B,C.TI),Na,C.P < D);F=Bd(F,E);}let G=Si(Re(Qc(A.YA),Ce(E,-i32(43u))),Re(A.Xo,Ce(F,-i32(43u))));return select(2147483648u,Lj(G),D!=0u);}

fn ML(A:Ge,B:Pa,C:Zj,D:Od,Mb:u32,E:u32){let F=Mb*8192u;var Vc=D;if A.Eb.Dd!=4294967295u{var G:Yb;G.Da=64u;G.Id=A.FJ;G.Rc=4294967295u;G.Dd=4294967295u;workgroupBarrier();Vc=Iv(G,B,Xb(),C,Nh(B,F+E*32u),Mb,E);}var H=C;if B.Ua - F < 8192u{let I=F+E*8u;const Gr=256u*8u;H=Zj(Ue(H[0],Nh(B,I)),Ue(H[1],Nh(B,I+Gr)),Ue(H[2],Nh(B,I+2u*Gr)),Ue(H[3],Nh(B,I+3u*Gr)));}let J=Ha(Vc.Ia);var M=vec2(0u);if BH(J)&(Vc.Bs==0u){for(var O=0u;O < 2u;O++){M=Rw(Rw(M,J,H[0]),J,H[1]);H=Zj(H[2],H[3],H[2],H[3]);}}else{M=NL(B,F,J,E);}M=YK(M,E);if E==0u{K[A.Hq+2u*Mb]= M.x;K[A.Hq+2u*Mb+1u]= M.y;Gv(A.DJ+Mb*4u,Vc);}}

fn Wu(A:Ge,B:Pa,C:Xb,Mb:u32,D:u32)-> Od{let E=Mb*8192u+D*8u;let F=Zj(Ld(B,E),Ld(B,E+256u*8u),Ld(B,E+2u*256u*8u),Ld(B,E+3u*256u*8u));let G=Qv(A,B,Mb*256u+D);if A.Hq!=4294967295u{BJ(D);}let H=Iv(A.Eb,B,C,F,G,Mb,D);if A.Hq!=4294967295u{ML(A,B,F,H,Mb,D);}return H;}













const Kw=1024.0;

const Fw=3305103360u;

const CD=(336u - 1u)<< 16u;

var<workgroup> Bn:array<u32,336u>;



var<workgroup> Rj:array<array<atomic<u32>,1u+32u>,2>;

fn BJ(A:u32){if A < 2u*(1u+32u){atomicExchange(&Rj[A%2u][A/2u],0u);}for(var B=A;B < 336u;B+=256u){let Sb=To(B*1512775u);Bn[B]=(Sb.x&~31u)| min(Sb.y,31u);}}

fn Xr(A:vec2<u32>,IG:vec4<u32>)-> vec2<u32>{let B=min(IG,vec4(CD));let C=B >> vec4(16u);let D=vec4(Bn[C.x],Bn[C.y],Bn[C.z],Bn[C.w]);let E=B&vec4((1u << 16u)- 1u);let F=(E*(65526u -((E*31975u)>> vec4(20u))))>> vec4(16u);let G=(D -(((D >> vec4(15u))* F)>> vec4(5u)))>>(D&vec4(31u));let H=G.xy+G.zw;return A+vec2((H.x >> 12u)+(H.y >> 12u),H.x+H.y);}

fn VA(A:u32,B:vec4<u32>)-> vec4<u32>{let C=min(B,vec4(Fw));let D=bitcast<vec4<f32>>(vec4(Wf(C.x),Wf(C.y),Wf(C.z),Wf(C.w)));return A - vec4<u32>(vec4<i32>(D*f32(1u << 20u)));}

fn Rw(A:vec2<u32>,B:u32,C:Kb)-> vec2<u32>{let D=Mj(B,i32(20u));return Xr(Xr(A,VA(D,C.Rb)),VA(D,C.Dc));}

fn At(A:u32)-> f32{return bitcast<f32>(Kk(max(A,8388609u)))* 0.5;}

fn BH(A:u32)-> bool{return abs(At(A))< Kw/2.0;}

fn NL(A:Pa,B:u32,C:u32,D:u32)-> vec2<u32>{var E=vec2(0u);for(var F=B+D;F < min(B+8192u,A.Ua);F+=256u){let Fc=Ri(A,F);let G=(Fc!=0u)&(At(C)- At(Fc)< Kw/2.0);let H=Mj(C,i32(20u))- Mj(Fc,i32(20u));E=Xr(E,vec4(select(4294967295u,H,G),vec3(4294967295u)));}return E;}

fn YK(A:vec2<u32>,B:u32)-> vec2<u32>{let C=1u+B%32u;atomicAdd(&Rj[0][C],A.x);atomicAdd(&Rj[1][C],A.y);workgroupBarrier();if B < 2u*32u{atomicAdd(&Rj[B/32u][0],atomicLoad(&Rj[B/32u][C]));}workgroupBarrier();return vec2(atomicLoad(&Rj[0][0]),atomicLoad(&Rj[1][0]));}

fn Qv(A:Ge,B:Pa,C:u32)-> u32{let D=min(C,(B.Ua - 1u)/ 32u);var La=Nh(B,C*32u);if A.Eb.Dd!=4294967295u{La&=Xl(A,D);K[A.Eb.Dd+C]= La;}return La;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}if A.x >= D.Dh{return;}let E=(A.x==0u)&(B==256u - 1u);var X:Db;var Wb=false;if E|(A.x >= U.Ba.Ib){Wb=Sd();X=Af(C.Ca);X.Ke.If=select(X.Ke.If,0u,Wb);}else{X.Qa.V=L[C.Ca+1u];X.Qa.Ic=L[C.Ca+3u];}var F=Cb(C.Ca,X.Qa.V,D.Wa,Na);var G=X.Qa.V - X.Qa.Ic;var H=0u;if C.Xc > 0u{F.Wa-=C.Xc*12u;F.Hh=Yl(F.Wa,C.Xc);H=Em(F);G+=H;}var Vc:Od;if A.x < U.Ba.Ib{Vc=Wu(C,Z,Xb(N(D.Zu,D.Yu),G),A.x,B);}else if T(D.Da,16777216u)&(A.x+1u==D.Dh){}else{}if B==0u{Gv(D.Tg+A.x*4u,Vc);}if E{AC(D.Ai,TB(C,X,F,H,G,Wb));Yt(Wb);}}

const Do=4227792896u;

const Fw=3892248576u;

struct Nd{Ba:Oc,Va:array<Sl>}

var<workgroup> Dk:array<atomic<u32>,2u*256u>;

fn Cu(HG:u32)-> N{return N(0u,~(1073741824u+HG));}

fn TC(A:Gd)-> u32{return ~(A.Jb.y+u32(A.Jb.x!=0u))- 1073741824u;}

fn Xs(A:Fa,B:Hc,Qd:u32)-> Ma{return Pc(A.Sa,Hd(It(Im(B),Qd)));}

fn Vz(A:Fa,B:Hc,Qd:u32,C:u32)-> u32{var D=Ha(Xs(A,B,Qd));var E=min(Dz(Im(B),Qd),B.Ia);while(Mc(D < E,C)){let F=(E - D)/ 256u+1u;let G=D+min(C*F,E - D);let H=Xd(select(0u,G,Le(B,G)> Qd),C);E=select(H+min(F,E - H),D,H==0u);D=max(D,H+1u);}return D;}

fn WF(A:Pa,B:Fa,C:u32,D:u32)-> Ma{var E=0u;for(var F=0u;F < B.Rd*A.Ib;F++){let G=K[A.Id+F*256u+D];E=max(E,select(0u,G,G < C));}let H=Pc(B.Sa,Hd(Xd(E,D)));var I=Na;var J=EC(A,B,0u,1u);loop{J=Wh(J,A,H,D);for(var M=D;M < J.Lg;M+=256u){let group=Ji(J,A,M);for(var Ea=Fj(group,Ef(Ha(H)));Ea!=0u;Ea&=Ea - 1u){let at=Gj(group,firstTrailingBit(Ea));I=Pc(I,select(Na,at,(Ha(at)< C)& Rh(at,B)));}}if Sh(J,D){break;}}I=Ci(I,0u,D).xy;return select(I,B.Ia,Ha(I)== 0u);}

fn PF(A:Co,Ra:u32)-> u32{let B=max(43u+(32u - countLeadingZeros(Ra))+ Hj(A.Bl),64u)- 63u;return select(min(B,64u)<< 24u,1073741824u,all(A.Bl==Na));}



fn Gy(A:Sl,B:Fa,C:Hc,D:u32)-> Gd{let E=B.Vb;let F=PF(E,D);var G=B.Sa;var H=B.Ia;if A.Mf==2u{G=Cu(max(E.Jh,Hi(F,E.Jh)));H=Cu(0u);}else if A.Mf==1u{G=Xs(B,C,F);}return Nj(G,H,select(Pc(E.Zd,Yd),N(A.P,0u),A.Mf==0u));}

fn Nm(A:Gd,B:u32)-> bool{let C=(B==2u)&(A.Jb.y+u32(A.Jb.x!=0u)== A.Yc.y);return C|(A.Ra <= select(1u,A.Pe.x,B==0u));}



fn HC(A:Gd,B:u32)-> bool{return(B==2u)&(A.Uf <= 32u+16u);}

fn GL(A:N)-> u32{return(A.y&Zb(16u))|(~A.y << 16u);}

fn YE(A:u32)-> u32{return 1u+u32((A&(A >> 16u))!= 0u);}

fn EE(Ae:u32,A:N,B:N,C:bool){if C{atomicOr(&Ig[Ae],GL(A));}else{atomicAdd(&Ig[Ae],1u);}let D=atomicAdd(&Dk[Ae],B.x);let E=B.y+u32(D+B.x < D);if E!=0u{atomicAdd(&Dk[256u+Ae],E);}}

fn QF(A:Sl,B:Pa,C:Fa,D:Hc,E:Gd,Ym:u32,F:u32)-> Ed{atomicExchange(&Dk[F],0u);atomicExchange(&Dk[256u+F],0u);Gk(F);let G=A.Mf==2u;let H=HC(E,A.Mf);var I=E.Jb;var Al=vec2(Ha(E.Yc)+ 1u,4294967295u);if G{let J=Im(D);let M=C.Vb.Jh;let O=~E.Yc.y - 1073741824u;I=Xs(C,D,M+TC(E));Al=vec2(Dz(J,M+O),select(It(J,M - O),4294967295u,M < O));}let R=Ef(Ha(I));var Q=EC(B,C,Ym,select(A.Sb,1u,A.Lk==4294967295u));loop{Q=Wh(Q,B,I,F);for(var Ja=F;Ja < Q.Lg;Ja+=256u){let group=Ji(Q,B,Ja);var Ea=Fj(group,R);if(countOneBits(Ea)> 2u)&(group.Y!=4294967295u){Ea&=~Mq(group,Ef(Al.x))| Mq(group,Ef(Al.y));}for(;Ea!=0u;Ea&=Ea - 1u){let at=Gj(group,firstTrailingBit(Ea));let Qd=Le(D,Ha(at));let Ka=select(at,Cu(Hi(Qd,C.Vb.Jh)),G);if Fp(E,Ka){let Tb=select(Hl(Qd),Yd,A.Mf==0u);if Rh(at,C){EE(Ds(E,Ka),Ka,Tb,H);}}}}if Sh(Q,F){break;}}return Ed(atomicLoad(&Ig[F]),N(atomicLoad(&Dk[F]),atomicLoad(&Dk[256u+F])));}

fn Yw(A:u32,B:u32,C:u32)-> u32{return A+8u+(B*256u+C)* 3u;}

fn Qo(A:Sl,B:u32,C:u32)-> Ed{let Ae=SH(Yw(A.Os,min(B,A.Sb - 1u),C));return Ed(select(0u,Ae.P,B < A.Sb),select(Na,Ae.Zd,B < A.Sb));}

fn Ho(A:Ed,B:Ed,C:bool)-> Ed{return Ed(select(A.P+B.P,A.P|B.P,C),Fb(A.Zd,B.Zd));}

fn FH(A:Sl,B:bool,C:u32)-> Ed{var D:Ed;for(var E=0u;E < A.Sb;E+=4u){let F=Ho(Qo(A,E,C),Qo(A,E+1u,C),B);let G=Ho(Qo(A,E+2u,C),Qo(A,E+3u,C),B);D=Ho(Ho(D,F,B),G,B);}return D;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}if A.x >= select(C.Sb,1u,C.Lk==4294967295u){return;}var E=Wm(D,B);let F=Ti(E);let G=Gy(C,E,F,Z.Ua).Jb;var Se=Gy(C,E,F,min(Z.Ua,8191u));var H=C.Os!=4294967295u;if H{Se=WH(C.Os);}while(Mc(!Nm(Se,C.Mf),B)){let I=HC(Se,C.Mf);var Ae:Ed;if H{Ae=FH(C,I,B);}else{Ae=QF(C,Z,E,F,Se,A.x,B);if C.Lk!=4294967295u{QK(Yw(C.Lk,A.x,B),Ae);break;}}Ae.P=select(Ae.P,YE(Ae.P),I);Se=Ut(Se,Ae,B);if(Se.Ra==0u)& Lb(G,Se.Jb){Se=Nj(G,Bd(Se.Jb,Yd),Se.Pe);}H=false;}if C.Lk!=4294967295u{if(A.x==0u)&(B==0u){VK(C.Lk,Se);}return;}var J=Se.Jb;if C.Mf==2u{let M=E.Vb.Jh;let O=TC(Se);J=Hd(Vz(E,F,M+O,B));if Mc(O < M,B){E.Ia=WF(Z,E,Vz(E,F,M - O - 1u,B),B);}}Yk(D,Vg(E,J),B);}







struct Sl{Eb:Yb,Mf:u32,P:u32,Sb:u32,Os:u32,Lk:u32}



fn WH(A:u32)-> Gd{return Gd(vec2<u32>(K[A+0u],K[A+1u]),vec2<u32>(K[A+2u],K[A+3u]),vec2<u32>(K[A+4u],K[A+5u]),K[A+6u],K[A+7u]);}

fn VK(A:u32,B:Gd){K[A+0u]= B.Jb.x;K[A+1u]= B.Jb.y;K[A+2u]= B.Yc.x;K[A+3u]= B.Yc.y;K[A+4u]= B.Pe.x;K[A+5u]= B.Pe.y;K[A+6u]= B.Uf;K[A+7u]= B.Ra;}



fn SH(A:u32)-> Ed{return Ed(K[A+0u],vec2<u32>(K[A+1u],K[A+2u]));}

fn QK(A:u32,B:Ed){K[A+0u]= B.P;K[A+1u]= B.Zd.x;K[A+2u]= B.Zd.y;}

fn Dz(A:Yf,Qd:u32)-> u32{let B=max(Gz(A,min(Qd,1073741824u)- Ak),8388609u)+ 2u;return select(4294967295u,B,A.Bz&(Qd > Ak));}

fn EC(A:Pa,B:Fa,Ym:u32,C:u32)-> We{var D=Fh(A,B);D.Ov=select(0u,B.Oa,Ym==0u);D.Mb=D.Ib*Ym/C;D.Ib=D.Ib*(Ym+1u)/ C;return D;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let E=Wm(D,B);let F=Sf(E,C.SE,CA(U.Ba,D,C.Mf,B),Xp(D),B);Yk(D,F,B);if(B==0u)&(F.mu!=E.mu)& Bm(F.Ac){K[D.Xh+2u]= F.mu;}}





fn Sy(A:Fa,B:W)-> Fa{var C=A;let D=Re(A.Vf,B);if Mu(D,Qc(3072837036u)){C.Sa=A.Ia;}else{C.Vf=D;C.Xa=Xk(JD,D);}return C;}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=Qc(B.Lc);let G=Qc(B.Xu);let H=B.DL;let Jb=DB(Df(F,G),Lw);let I=Xk(Ps(C.Ta,C.Ud),En(Wk(C.P)));var J=KJ(Re(En(I),Qc(H)));J=Rf(Qr,J,(I.Ya!=0u)& Mu(I,Qr));J=Rf(J,Lw,(I.Ya==0u)&(H!=2147483648u));let M=Si(Jb,Re(Df(Si(F,G),Jb),J));return Sy(A,Rf(Qr,M,C.P > 1u));}

const Lw=W(0u,Wr,0u);

const Qr=W(2147483648u,-31,0u);

const JD=W(3098164009u,-31,0u);

fn Mu(A:W,b:W)-> bool{return Df(A,b).Sc!=0u;}

fn DB(A:W,B:W)-> W{return Rf(A,B,Mu(A,B));}

fn KJ(A:W)-> W{let B=min(Fn(A,i32(24u)),2147483648u);let Sb=To(B);let C=Ce(N(Sb.x,0u),-i32(30u+Sb.y));let D=Si(En(C),Ce(N(B,0u),-i32(24u)));return Df(C,Re(C,Re(D,Jr)));}

const BD=65536i;

fn Hp(A:Fa,B:W)-> Fa{return Vg(A,Hd(Ez(Ti(A),B)));}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;return Hp(A,ZA(F,C.Ta));}

fn Ez(A:Hc,Iq:W)-> u32{return select(Qm(A.Ia,Xk(Iq,A.Xa)),A.Ia+1u,Iq.Sc!=0u);}

fn Jv(A:u32)-> W{let B=Ce(Yd,BD);return Rf(Nu(En(Qc(A))),B,A==2147483648u);}

fn ZA(A:u32,B:N)-> W{return Df(Jv(A),Pk(B));}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;let G=Jv(F);let H=Si(Re(G,VD),Ps(C.Ta,C.Ud));return Hp(A,Df(DB(G,H),Pk(C.Ta)));}

const VD=W(2147483648u,-32,0u);

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;var G=A;let H=Bb(0u,F).x;if B.Qh==0u{G.Vb=Vn;G.Vb.Mh=H;}else if Py(C){G.Ia=XF(C);G.Mh=H;}return G;}

fn Py(A:Gb)-> bool{return Ha(A.Ta)!= 0u;}

fn XF(A:Gb)-> Ma{return A.Ta;}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;return Hp(A,Jv(F));}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;let G=B.Xu;var H=A;let Og=Pk(C.Ta);if B.Qh==0u{H=Hp(A,Df(Qc(A.mu),Og));}else if !T(A.Ac.y,16384u){let I=Df(DC(Ti(A),Ha(A.Pg),Og),Qc(F));H.mu=Lj(Df(Qc(A.mu),Re(Qc(G),I)));}return H;}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;return Sy(A,Qc(F));}

var<workgroup> Ix:array<Ma,256u>;

var<workgroup> Yx:array<N,256u>;

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let Vd=B.Lc;var F=Na;if E < A.Oa{F=Mp(A.Nb,E);}let G=Rh(F,A);let H=select(1073741824u,Le(Ti(A),Ha(F)),G);let I=Hl(H);let J=Fn(Pk(Di(I,E)),i32(24u));let M=MI(I,H+J);Ix[E]= F;Yx[E]= M;let O=Tk(Vd,Di(M,E));var Ta=Na;for(var R=0u;R < A.Oa;R++){Ta=Fb(Ta,select(Yx[R],Na,Lb(Ix[R],F)));}let Q=G&!Lb(O,Ta);return Vg(A,~Ci(select(Na,~F,Q),0u,E).xy);}

fn MI(A:N,B:u32)-> N{var C=Jc(Bf(A.x,B),24u);if A.y!=0u{C=Fb(C,De(Bf(A.y,B),32u - 24u));}return C;}



fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;var G=A;let H=Ha(A.Ia);let P=Wk(C.P);if B.Qh==0u{G.Vb=Vn;G.Vb.Oi=Qm(H,Wk(1000u));}else if B.Qh==1u{G.Vb.Oi=Ha(Hz(C));}else if B.Qh==2u{G.Vb.Jh=Fn(Xk(Ce(C.Ta,0),P),0);}else{let I=RB(H,A.Vb.Oi).Uf;let J=Xk(Ce(C.Ta,i32(19u)- 2*I),P);G=Vg(A,Hd(Qm(H,Re(Qc(F),LJ(J)))));}return G;}

fn LJ(A:W)-> W{let B=32 -(A.Hb&1);let C=De(N(A.Ya,0u),u32(B));var D=0u;for(var E=2147483648u;E!=0u;E >>= 1u){D|=select(E,0u,Lb(C,Bf(D|E,D|E)));}return Ce(N(D,0u),(A.Hb - B)>> 1u);}

fn Hz(A:Gb)-> Ma{return ~A.Ud;}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let Vd=B.Lc;var F=A;F.Vb.Zd=Tk(Vd,C.Ta);F.Vb.Bl=Bd(C.Ta,F.Vb.Zd);return F;}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let Vd=B.Lc;var F=A;F.Vb.Jh=Fn(BA(C.Ta,C.Ud),i32(24u));F.Vb.Zd=Tk(Vd,C.Ta);F.Vb.Bl=Bd(C.Ta,F.Vb.Zd);return F;}



fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;let G=B.Xu;var H=A;if B.Qh==0u{let I=Jc(Vk(D,536870912u+B.VE),1u);let J=Lb(I,Tk(F,N(0u,2147483648u)));H.Vb=Vn;H.Vb.Oi=select(4294967295u,Ez(Ti(A),ZA(G,C.Ta)),J);}else if Py(C){H.Ia=Hz(C);}return H;}



const Nl=256u/32u;

const Ow=4294967295u;

var<workgroup> Qf:array<atomic<u32>,256u>;

var<workgroup> Ko:atomic<u32>;

var<workgroup> Eh:array<Ma,128u>;

fn VI(A:Pa,B:Fa,C:u32)-> u32{var D=Ev(Ij(A.Id,A.Ib,0u,C));for(var E=16u;E < A.Ib;E+=16u){D=max(D,Ev(Ij(A.Id,A.Ib,E,C)));}for(var F=C;F < Bh(B.Oa);F+=256u){D=max(D,Tm(Rm(B.Nb,B.Oa,F)));}return D;}

fn Rp(A:u32,B:u32)-> vec4<u32>{let C=Tj[B];let D=Tj[B+Nl];return vec4<u32>(vec4(C[0],C[1],C[2],C[3])>= vec4(A))+ vec4<u32>(vec4(D[0],D[1],D[2],D[3])>= vec4(A));}

fn DG(A:u32,B:u32,C:u32)-> Ma{Tj[C/4u][C%4u]= A;atomicExchange(&Qf[C],0u);workgroupBarrier();let D=Tj[C%32u*(Nl/4u)][0];let E=C/32u;let GJ=Rp(D,E)+ Rp(D,E+2u*Nl)+ Rp(D,E+4u*Nl)+ Rp(D,E+6u*Nl);atomicAdd(&Qf[C%32u],Cl(GJ));Uj(C);workgroupBarrier();let F=atomicLoad(&Qf[C])>= B;return Hd(max(Qp(select(0u,D,F)),8388609u));}

fn PH(A:u32,B:u32)-> u32{var C=B;for(var D=atomicAdd(&Ko,countOneBits(B));(C!=0u)&(D < 256u);D++){Pf[D/4u][D%4u]= Bb(Ow,A+firstTrailingBit(C));C&=C - 1u;}return C;}

fn Gs(A:Pa,B:Fa,C:u32)-> u32{Pf[C/4u][C%4u]= Na;atomicExchange(&Qf[C],0u);if C==0u{atomicExchange(&Ko,0u);}var D=Na;let E=Ef(Ha(B.Sa));let F=(B.Sa.x==0u)& !T(B.Ac.y,512u);var G=Fh(A,B);loop{G=Wh(G,A,B.Sa,C);for(var H=0u;H < G.Lg;H+=256u){let I=H+(C+(((H+B.Sa.y)* 2654435761u)>> 24u))% 256u;if I < G.Lg{let group=Ji(G,A,I);var Ea=Fj(group,E);if(group.Y!=4294967295u)& F&(Ea!=0u){Ea=PH(group.Y,Ea);}for(;Ea!=0u;Ea&=Ea - 1u){let at=Gj(group,firstTrailingBit(Ea));if !Lb(at,B.Sa){let J=atomicAdd(&Ko,1u);if J < 256u{Pf[J/4u][J%4u]= at;}else{D=Pc(D,at);}}}}}if Sh(G,C){break;}}var M=Pf[C/4u][C%4u];if Ha(M)== Ow{M.y=Ri(A,Ff(M));}Pf[C/4u][C%4u]= Pc(M,D);workgroupBarrier();return atomicLoad(&Ko);}

fn Jx(A:Ma,B:u32)-> vec4<u32>{let C=Pf[B];return vec4<u32>(XA(Hf(vec4(C[0].x,C[1].x,C[2].x,C[3].x),vec4(C[0].y,C[1].y,C[2].y,C[3].y)),A));}

fn FK(A:u32,B:u32,C:u32){let D=firstLeadingBit(max(A,32u)- 1u)+ 1u;let E=C&((1u << D)- 1u);let F=Pf[E/4u][E%4u];var Hg=vec4(0u);for(var G=2u*(C >> D);4u*G < A;G+=2u*(256u >> D)){Hg+=Jx(F,G)+ Jx(F,G+1u);}atomicAdd(&Qf[E],Cl(Hg));if C < 128u{Eh[C]= Na;}workgroupBarrier();let H=atomicLoad(&Qf[E]);if(C < A)&(H < B){Eh[H]= F;}workgroupBarrier();}

fn YJ(A:Er,B:Ma,C:Ma,D:Xb,E:u32)-> u32{let Yh=E%128u;let F=E < 128u;let G=Ff(C);let Pd=Vk(D,select(0u+G/32u,268435456u+G,F));let H=OF(Pd);if F{atomicExchange(&Qf[Yh],H.x);atomicExchange(&Qf[128u+Yh],H.y);}workgroupBarrier();let I=Le(LB(Ha(B),Rf(A.Xa,A.Ln,F)),Ha(C));var J=!Lb(C,Jy(B,Rf(A.Ht,A.Xx,F)));var M=Na;if F{M=select(Na,Hl(I),J);}else{let O=N(atomicLoad(&Qf[Yh]),atomicLoad(&Qf[E]));atomicExchange(&Qf[Yh],select(0u,Zk(I,QI(G,Pd,H,O)),J));}workgroupBarrier();if A.Vd!=4294967295u{let Ta=Iu(M,E);J&=(Yh==0u)| Lb(Ta.Hg,Tk(A.Vd,Ta.Og));}return select(0u,atomicLoad(&Qf[Yh]),F&J);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}var E=Zq(D,B);let F=Xp(D);E.Sa=DG(VI(Z,E,B),C.k,B);E.Sa=Uh(E.Sa,Hd(Ha(E.Ia)));loop{let G=Gs(Z,E,B);FK(min(G,256u),C.k,B);E.Sa=Pc(E.Sa,Eh[C.k - 1u]);if Mc(G <= 256u,B){break;}}E.Ia=Pc(Eh[0],E.Sa);var H=Eh[B%128u];if T(D.Da,256u){Uj(B);let I=YJ(C.Js,E.Ia,H,F,B);H=select(Na,H,I!=0u);let J=Pp(N(~B,I),0u);E.Pg=Eh[~J.x%128u];E.Vf=C.Vf;E.Xa=C.Js.Xa;Us(U.Ba,C,E,E.Pg,B);}if T(D.Da,512u){if B < C.k{Qj(C.Nb,B,H);}Yk(D,Cp(E,C.Nb,C.k),B);}}







fn OF(A:N)-> N{return Tp(LC(A));}

fn OG(A:N)-> u32{return Tp(Pc(A,Dw)).y >> Xv;}

fn QI(A:u32,B:N,C:N,D:N)-> u32{let E=A%32u==B.x%32u;return OG(Fb(Jc(C,countTrailingZeros(32u)),select(D,Na,E)));}

const Vj=1024u/4u;

struct Nd{Ba:Oc,Xf:array<u32>}

var<workgroup> Ra:array<u32,64u>;

var<workgroup> Xm:array<u32,64u>;

fn Wy(A:Yj,B:u32,C:u32,D:u32)-> u32{var La=D;if A.Bb==1u{La=U.Xf[A.S+B];}else if A.Bb==2u{La=Kc[A.S+B];}else if A.Bb==3u{La=K[C];}return La;}

fn Vy(at:u32)-> Yj{return Yj(U.Xf[at+0u],U.Xf[at+1u]);}

fn DA(A:u32,B:u32)-> bool{let C=K[A]>= B;if C{K[A]= 0u;}return C;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let at=A.y*7u;let C=AE(U.Xf[at+0u],U.Xf[at+1u],U.Xf[at+2u],Vy(at+3u),Vy(at+5u));let D=U.Ba.Ua;let E=C.Wa+B*12u;var F=false;if T(C.Da,8u)&(B==0u){F=DA(E+3u,D);}if T(C.Da,4u)&(B < C.Bi){F|=DA(E+0u,U.Ba.Sj.Su);}if B+1u < C.Bi{let G=Wy(C.GF,B,E+1u,0u);let H=Wy(C.Xm,B,E+2u,B - 1u);F|=(G!=4294967295u)&(H+1u > B);Ra[B]= G;Xm[B]= select(4294967295u,H,H < B);K[E+1u]= select(0u,G,G < D);K[E+2u]= Xm[B];}workgroupBarrier();var I=Na;var J=false;let M=select(4294967295u,B - 1u,B < C.Bi);for(var O=M;O!=4294967295u;O=Xm[O]){I|=De(Yd,O);J|=Ra[O]== 4294967295u;}F|=(M!=4294967295u)& !J&(Ra[M%64u]>= D);let R=Xd(u32(F),B);if B < C.Bi{K[E+4u]= R;K[E+5u]= u32(J);K[E+6u]= I.x;K[E+6u+1u]= I.y;}}











struct AE{Da:u32,Wa:u32,Bi:u32,GF:Yj,Xm:Yj}













